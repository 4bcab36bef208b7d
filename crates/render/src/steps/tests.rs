use super::*;

/// Stars on a board whose regions are blocks, with labels that begin with `prefix`.
fn blocks(side: u32, prefix: &str) -> Puzzle {
    let label = |x: u32, y: u32| format!("{prefix}{}", (y / 3 * (side / 3) + x / 3) % side + 1);
    let row = |y| (0..side).map(|x| label(x, y)).collect::<Vec<_>>().join(" ");
    let rows: Vec<_> = (0..side).map(row).collect();
    standoff_format::read_puzzle(format!("[board]\nregions = {rows:?}\n[rules]\nstars = 1"))
        .unwrap()
}

fn panel(puzzle: &Puzzle, number: usize, text: &str) -> Panel {
    let at = Square::new;
    let pieces = Placement::new(puzzle, [(0, at(0, 8)), (0, at(4, 4))]).unwrap();
    let panel = Panel {
        crossed: (1..9).flat_map(|n| [at(n, 8), at(0, n - 1)]).collect(),
        focus: (0..9).flat_map(|n| [at(n, 2), at(6 + n / 3, 3 + n % 3)]).collect(),
        new_crossed: vec![at(6, 5), at(2, 2), at(3, 5)],
        ..Panel::new(format!("Step {number} · medium"), text, pieces)
    };
    match number % 2 {
        0 => Panel {
            supposed: Some((0, at(2, 2))),
            would_follow: vec![(0, at(7, 3)), (0, at(5, 0))],
            ..panel
        },
        _ => Panel { new_pieces: vec![(0, at(4, 4))], ..panel },
    }
}

fn picture(puzzle: &Puzzle, panels: usize, text: &str) -> Picture {
    let mut steps = Steps::new(puzzle).unwrap();
    (1..=panels).for_each(|number| steps.add(panel(puzzle, number, text)).unwrap());
    steps.draw(None)
}

#[test]
fn panels_fill_as_many_pages_as_they_need() {
    let pages = |side, panels| picture(&blocks(side, ""), panels, "Rank 3 is full.").pages.len();
    assert_eq!(
        [pages(9, 0), pages(9, 4), pages(9, 9), pages(15, 4), pages(30, 3)],
        [1, 1, 3, 2, 3]
    );
}

#[test]
fn a_long_sentence_is_lettered_to_its_end() {
    let text = "Region 4 has no room left. ".repeat(200) + "Done";
    let svg = picture(&blocks(9, ""), 2, &text).svg();
    for words in
        ["Done\" fill", "label=\"Step 2 · medium\"", "label=\"would follow\"", "label=\"?\""]
    {
        assert!(svg.contains(words), "{words}");
    }
}

#[test]
fn labels_that_become_numbers_are_listed() {
    assert!(picture(&blocks(9, "meadow"), 1, "").svg().contains("Regions: 1\u{a0}=\u{a0}meadow"));
}

#[test]
fn a_panel_of_another_puzzle_is_refused() {
    let puzzle = blocks(9, "");
    let mut steps = Steps::new(&puzzle).unwrap();
    assert!(!steps.add(panel(&blocks(12, ""), 1, "")).unwrap_err().is_limit());
}
