use super::KEYS;
use crate::read::file;
use crate::source::Text;
use crate::write::keys::Keys;

/// The parts of an entry are written by hand, so this holds them to the same field.
#[test]
fn each_key_reaches_the_puzzle_and_is_written_back() {
    for key in KEYS.iter() {
        let mut keys = Keys::default();
        keys.set(&["board", "size"], Some(4));
        if key.name == "per_region" {
            keys.set(&["board", "regions"], Some("AABB/AABB/CCDD/CCDD"));
        }
        keys.set(&["pieces", "star"], (key.name == "crowns").then_some(2));
        keys.set(&["rules", key.name], Some(key.example.clone()));
        let from_text = file::parse(&Text::new("a file", keys.to_string())).unwrap();
        assert_eq!(from_text.rules, file::parse_keys("keys", &keys.0).unwrap().rules);

        let Keys(mut written) = Keys::of(&from_text.puzzle().unwrap());
        // Some rules turn `cover` on, which is then written too.
        written
            .retain(|(path, _)| path[0] == "rules" && (path[1] != "cover" || key.name == "cover"));
        assert_eq!(written, [keys.0.pop().unwrap()], "{}", key.name);
    }
}

#[test]
fn keys_from_a_program_keep_their_order_and_may_not_repeat() {
    let read = |keys: &[&str]| {
        let key = |path: &&str| (path.split('.').map(Into::into).collect(), 2.into());
        file::parse_keys("keys", &Vec::from_iter(keys.iter().map(key)))
    };
    let pieces = read(&["pieces.rook", "board.size", "pieces.king"]).unwrap().pieces;
    assert_eq!(Vec::from_iter(pieces.iter().map(|entry| &*entry.piece)), ["rook", "king"]);
    for repeat in [["rules.stars", "rules.stars"], ["board", "board.size"], ["board.size", "board"]]
    {
        assert!(read(&repeat).unwrap_err().to_string().contains("appears twice"), "{repeat:?}");
    }
}
