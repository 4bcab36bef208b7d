//! Random changes to commented files, as the page's controls make them.

use fastrand::Rng;
use serde_json::json;

use super::*;

/// Each has a comment or a key that no control has on most lines, in a style of its own.
const FILES: [&str; 8] = [
    "[board]\nsize = 6\nholes = [\n  'a1', # corner, dark\n  'b2', # the well\n]\nwalls = ['a6'] # wall\n",
    "# Top\nname = 'Mine'   # kept\ndescription = \"Graded by me\"\n\n[board] # the board\n  Size = 6 # six\n\n# army\n[pieces]\nrooks = 2\n# between\nknight = 1\n\n[rules]\n# none yet\n",
    "board.size = 6 # dotted\nname = 'Dotted'\npieces.R = 2\nboard.wrap = 'torus'\n# end",
    "# Short\nboard = 6 # a number\n",
    "board = { size = 6, holes = ['a1'] } # braces\npieces = { king = 2, bishop = 1 }\nrules = {}\n# last\n",
    "# Drawn\n[board]\nlayout = \"\"\"\nR . . . . .\n. . . . . .\n. x . . . .\n. . . . . .\n. . . . # .\n. . . . . .\n\"\"\" # picture\n[pieces]\nrook = 3 # three\n",
    "[board]\nwidth = 6 # wide\nheight = 7\n[define.dragon] # mine\nmoves = 'rook + king'\n[pieces]\ndragon = 2\n[given]\ndragon = 'b2' # first\n",
    "board.fen = '6/6/2x3/6/6/K5' # fen\npieces.king = 3\ndefine.imp.moves = 'W'\ndefine.imp.symbol = 'I'\n",
];

fn path(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

/// Makes one change, and gives the words of the lines that it may touch.
fn use_a_control(keys: &mut Keys, rng: &mut Rng) -> Vec<String> {
    let kinds = Vec::from_iter(
        keys.0.iter().filter(|key| key.0[0] == "pieces").map(|key| key.0[1].clone()),
    );
    let (kind, square) = (
        rng.choice(&kinds).unwrap(),
        format!("{}{}", rng.choice(['c', 'd', 'f']).unwrap(), rng.u8(1..=3)),
    );
    let other = rng.choice(["camel", "wazir", "ferz", "zebra"]).unwrap();
    let (key, value) = match rng.u8(..10) {
        0 => (path(&["board", "size"]), json!(rng.u8(7..10))),
        1 => (path(&["board", "wrap"]), json!("cylinder")),
        2 => (path(&["board", rng.choice(["holes", "walls"]).unwrap()]), json!([square])),
        3 => (path(&["given", kind]), json!([square])),
        4 => (path(&["pieces", kind]), json!(rng.u8(2..5))),
        5 => (path(&["pieces", other]), json!(1)),
        6 => (path(&["rules", "allow_attacks"]), json!("all")),
        7 => (path(&["rules", "cover"]), json!(true)),
        8 => (path(&["define", "imp", "moves"]), json!("F")),
        _ if kinds.iter().any(|it| it == other) => return Vec::new(),
        _ => {
            let named =
                keys.0.iter_mut().filter(|key| key.0[0] != "define" && key.0.get(1) == Some(kind));
            named.for_each(|key| key.0[1] = other.into());
            return path(&["pieces", "given"]);
        }
    };
    let is_needed = key[1] == "size" || key[0] == "define" || key[0] == "pieces";
    match keys.get(&key).is_some() && !is_needed && rng.bool() {
        true => keys.0.retain(|other| other.0 != key),
        false => keys.set(&Vec::from_iter(key.iter().map(String::as_str)), Some(value)),
    }
    key
}

/// The lines that hold none of the keys that a control may change, and every comment.
fn bystanders(text: &str, changed: &[String]) -> Vec<String> {
    let file = File { text: text.into(), catalogue: describe(text).unwrap().catalogue };
    let is_drawn =
        changed[0] == "given" || ["size", "holes", "walls", "given"].contains(&&*changed[1]);
    let is_own = |node: &layout::Node| match &Vec::from_iter(node.path.iter().map(String::as_str))[..]
    {
        ["board", "layout" | "fen"] => is_drawn,
        ["board", "width" | "height"] => changed[1] == "size",
        [table] => *table == changed[0] && node.form != Form::Implied,
        [table, _] if changed[1] == "given" => ["pieces", "given"].contains(table),
        _ => file.is_at(&node.path, changed),
    };
    let own =
        Vec::from_iter(file.nodes().iter().filter(|it| is_own(it)).map(|it| file.lines_of(it)));
    let mut at = 0;
    let kept = text.split_inclusive('\n').filter_map(|line| {
        let start = at;
        at += line.len();
        let comment = line
            .find(" # ")
            .map(|at| &line[at + 1..])
            .filter(|it| it.split_whitespace().any(|word| word.len() > 1));
        if own.iter().any(|lines| lines.contains(&start)) { comment } else { Some(line) }
    });
    kept.map(|line| line.trim_end().to_owned()).collect()
}

#[test]
fn a_control_changes_its_own_key_and_no_other_line() {
    let seeds = std::env::var("STANDOFF_SEEDS").map_or(300, |seeds| seeds.parse().unwrap());
    let mut changes = 0;
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        let mut text = FILES[seed as usize % FILES.len()].to_owned();
        let mut keys = meaning(&text).unwrap();
        for _ in 0..6 {
            let mut after = keys.clone();
            let changed = use_a_control(&mut after, &mut rng);
            let new = edited(&text, &keys, &after);
            let wanted = meaning(&after.to_string());
            assert_eq!(meaning(&new), wanted, "seed {seed}:\n{text}\n→\n{new}");
            // The page goes on from the last text that was a puzzle.
            if wanted.is_none() || changed.is_empty() {
                continue;
            }
            let mut lines = new.lines();
            for kept in bystanders(&text, &changed) {
                let is_kept =
                    |line: &str| line == kept || kept.starts_with("# ") && line.ends_with(&kept);
                assert!(lines.any(is_kept), "seed {seed} lost `{kept}`:\n{text}\n→\n{new}");
            }
            (text, keys, changes) = (new, after, changes + 1);
        }
    }
    assert!(changes > 4 * seeds);
}

#[test]
fn a_picture_stays_a_picture() {
    let text = "[board]\nlayout = \"\"\"\n. x\nR .\n\"\"\"\n[pieces]\nrook = 2\n";
    let (before, mut after) = (meaning(text).unwrap(), meaning(text).unwrap());
    after.set(&["board", "walls"], Some(["a2"]));
    let new = edited(text, &before, &after);
    assert_eq!(new.replace(' ', ""), "[board]\nlayout=\"\"\"\n#x\nR.\n\"\"\"\n[pieces]\nrook=2\n");
}

#[test]
fn stars_replace_the_rules_that_spelled_them_out() {
    let text = "# Mine\nboard = 9\npieces.star = 'any'\n[rules]\nper_rank = 1\nper_file = 1\n";
    let (before, mut after) = (meaning(text).unwrap(), meaning(text).unwrap());
    after.set(&["rules", "stars"], Some(2));
    let new = edited(text, &before, &after);
    assert!(new.starts_with("# Mine\nboard = 9\n"), "{new}");
    assert_eq!(meaning(&new), meaning(&after.to_string()));
}

#[test]
fn a_file_with_a_typo_keeps_the_order_of_its_keys_and_has_one_size() {
    let keys = as_typed("[Board]\nwidth = 6\nheight = 7\n[pieces]\nrook = 1\nbshop = 2").unwrap();
    let paths = Vec::from_iter(keys.0.iter().map(|(path, _)| path.join(".")));
    assert_eq!(paths, ["pieces.rook", "pieces.bshop", "board.size"]);
    assert_eq!(keys.get(&["board", "size"]), Some(&json!("6x7")));
}

#[test]
fn comments_outlive_a_new_symbol_and_a_key_that_leaves_its_braces() {
    let text = "#top\nboard.layout = '''\nY . .\n. . .\n. . .''' # drawn\npieces.wyrm = 1\ndefine.wyrm = { moves = 'W', symbol = 'Y' }\n";
    let before = meaning(text).unwrap();
    let mut after = before.clone();
    after.set(&["define", "wyrm", "symbol"], Some("V"));
    let new = edited(text, &before, &after);
    assert!(
        new.starts_with("#top\nboard.layout = \"\"\"\nV . .") && new.contains("\" # drawn\n"),
        "{new}"
    );

    let text = "board = {\n  size = 4, # small, really\n  holes = ['a1'], # one {hole\n}\n";
    let (before, after) = (meaning(text).unwrap(), meaning("board = 4").unwrap());
    let new = edited(text, &before, &after);
    assert_eq!(new, "board = {\n# small, really\n  size = 4, # one {hole\n}\n");
}

/// The text, changed to have the keys of another.
fn changed_to(text: &str, other: &str) -> String {
    edited(text, &meaning(text).unwrap(), &meaning(other).unwrap())
}

#[test]
fn groups_come_and_go_and_the_others_keep_their_lines() {
    let groups = [
        "[[group]]\nsquares = 'dark'\namount = 1\n",
        "[[group]] # two\n  amount = '0..2' # few\n  squares = 'corners'\n",
        "[[group]]\nname = 'Third'\nsquares = 'a1:b2'\namount = 0\n",
    ];
    let file = |chosen: &[usize]| {
        String::from_iter(
            ["board = 4 # four\n"].into_iter().chain(chosen.iter().map(|&at| groups[at])),
        )
    };
    assert_eq!(changed_to(&file(&[0, 1, 2]), &file(&[1, 2])), file(&[1, 2]));
    assert_eq!(changed_to(&file(&[0, 1, 2]), &file(&[1])), file(&[1]));
    assert_eq!(changed_to(&file(&[0]), &file(&[])), file(&[]));
    assert_eq!(
        changed_to(&file(&[1]), &file(&[1, 0])),
        file(&[1]) + "\n[[group]]\nsquares = [\"dark\"]\namount = 1\n"
    );
}

#[test]
fn a_rule_changes_from_all_kinds_to_some_and_back() {
    let start = "board = 4 # four\npieces = { rook = 1, king = 1 }\n";
    let (all, some) = (format!("{start}[rules]\nattacks = 1\n"), "rules.attacks.rook = 0");
    let by_kind = changed_to(&all, &format!("{start}{some}"));
    assert_eq!(by_kind, format!("{start}\n[rules.attacks]\nrook = 0\n"));
    assert_eq!(
        changed_to(&by_kind, &all).replace("\n\n", "").replace('\n', ""),
        all.replace('\n', "")
    );
    let spelled = format!("{start}rules.attacks = {{ rooks = 1 }}\n");
    assert_eq!(changed_to(&spelled, &by_kind), spelled.replace("rooks = 1", "rooks = 0"));
}

#[test]
fn a_clue_goes_into_the_picture_and_a_set_beside_it() {
    let text = "[board]\nlayout = \"\"\"\n. . #\n. . .\n\"\"\" # drawn\n";
    let clued = changed_to(text, "board = { size = '3x2', walls = 'c2', clues.a1 = 1 }");
    assert_eq!(clued, text.replace(". . .", "1 . ."));
    let walled = changed_to(text, "board = { size = '3x2', walls = 'corners' }");
    assert_eq!(walled, text.replace(". #", ". .") + "walls = [\"corners\"]\n");
    let listed = changed_to("board = 3 # three\n", "board = { size = 3, clues.a1 = 1 }");
    assert_eq!(listed, "board.size = 3 # three\n\n[board.clues]\na1 = 1\n");
}
