//! The things that happen to saved files.

/// Copies of a ledger that must all be refused.
pub fn damaged(text: &str) -> Vec<Vec<u8>> {
    let bytes = text.trim_end().as_bytes();
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let mut copies = vec![
        vec![0; bytes.len()],
        b"92\n".to_vec(),
        b"board = 8\n".to_vec(),
        format!("{text}sums 1\n").into_bytes(),
        text.replace("sums ", "sums 1").into_bytes(),
        text.replace("ledger 1", "ledger 2").into_bytes(),
        lines.iter().rev().copied().collect::<String>().into_bytes(),
    ];
    for at in (0..bytes.len()).step_by(bytes.len() / 16) {
        copies.push(bytes[..at].to_vec());
        copies.push(bytes.to_vec());
        copies.last_mut().unwrap()[at] ^= 1 << (at % 8);
    }
    for at in 0..lines.len() {
        copies.push([&lines[..at], &lines[at + 1..]].concat().concat().into_bytes());
        copies.push([&lines[..=at], &lines[at..]].concat().concat().into_bytes());
    }
    copies
}
