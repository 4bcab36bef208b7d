//! What a newcomer meant by a command line that does not work.

use std::path::Path;

use clap::{ArgAction, Command};
use standoff_core::{Amount, Standard};
use standoff_text::read::examples::Example;
use standoff_text::read::regions::is_address;
use standoff_text::read::sizes::Sizes;
use standoff_text::read::suggest;
use standoff_text::source::Text;

/// Flags that other programs have, with ours.
const FLAGS: [(&str, &str); 10] = [
    ("-n", "-b"),
    ("-N", "-b"),
    ("--n", "-b"),
    ("--size", "-b"),
    ("--queens", "-b"),
    ("--pieces", "-p"),
    ("--unique", "--distinct"),
    ("--fundamental", "--distinct"),
    ("--json", "--format json"),
    ("--torus", "--wrap torus"),
];

/// A line for the shell that `cli` accepts and that does what `arguments` seem to ask, if they are
/// not that already. They come without the name of the program.
pub fn better_line(cli: &Command, arguments: &[String]) -> Option<String> {
    let named = arguments.iter().position(|word| cli.find_subcommand(word).is_some());
    let implied = if arguments.iter().any(|word| word == "--count") { "count" } else { "solve" };
    let command = cli.find_subcommand(named.map_or(implied, |at| &arguments[at]))?;
    if !command.get_arguments().any(|argument| argument.get_id() == "file") {
        return None;
    }
    let rest =
        arguments.iter().enumerate().filter(|&(at, word)| Some(at) != named && word != "--count");
    // These commands do that anyway.
    let is_implied = |word: &str| {
        matches!((command.get_name(), word), ("check", "--unique") | ("count", "--all"))
    };
    let mut words = rest
        .filter(|(_, word)| !is_implied(word))
        .flat_map(|(at, word)| respelled(word, at > 0 && takes_value(command, &arguments[at - 1])))
        .peekable();
    let (mut line, mut example) = (vec![command.get_name().to_owned()], None);
    while let Some(word) = words.next() {
        if takes_value(cli, &word) || takes_value(command, &word) {
            let value = words.next()?;
            let value = if word == "-p" || word == "--piece" {
                let is_amount = |next: &String| {
                    !value.contains('=')
                        && next.parse::<u64>().is_ok()
                        && arguments.contains(&"-b".into())
                };
                let value = words
                    .next_if(is_amount)
                    .map_or(value.clone(), |amount| format!("{value}={amount}"));
                piece(&value).unwrap_or(value)
            } else {
                value
            };
            line.extend([word, value]);
        } else if word.starts_with('-') || Path::new(&word).exists() || is_address(&word) {
            line.push(word);
        } else if let Some(found) = Example::named(&word) {
            example = Some(found.name);
            line.push("-".into());
        } else if Sizes::parse(&Text::flag("", &word)).is_ok() {
            line.extend(["-b".into(), word]);
        } else {
            line.extend(["-p".into(), piece(&word)?]);
        }
    }
    let is_new = line.len() != arguments.len() || line.iter().any(|word| !arguments.contains(word));
    if !is_new || line.len() == 1 {
        return None;
    }
    let matches = cli
        .clone()
        .try_get_matches_from([cli.get_name()].into_iter().chain(line.iter().map(String::as_str)))
        .ok()?;
    let given = matches.subcommand()?.1;
    if !["file", "board", "regions"].iter().any(|key| given.contains_id(key)) {
        // "Ten queens" is a puzzle on a board of ten.
        let queens = line.iter().filter_map(|word| word.split_once('=')).find(|(name, amount)| {
            Standard::named(name) == Some(Standard::Queen) && amount.parse::<u32>().is_ok()
        });
        line.extend(["-b".into(), queens.map_or("8", |(_, amount)| amount).to_owned()]);
    }
    let piped = example.map(|name| format!("standoff examples {name} | ")).unwrap_or_default();
    Some(format!("{piped}standoff {}", standoff_request::shell::line(&line)?))
}

/// One word as the words that we have for it: `-n8` is `-b 8`.
fn respelled(word: &str, is_value: bool) -> Vec<String> {
    let (flag, value) = match word.split_once('=') {
        Some((flag, value)) if word.starts_with('-') => (flag, value),
        Some(("n" | "N" | "size" | "board", value)) if !is_value => ("-n", value),
        _ if word.starts_with("-n") || word.starts_with("-N") => word.split_at(2),
        _ => (word, ""),
    };
    match FLAGS.iter().find(|(theirs, _)| *theirs == flag) {
        Some((_, ours)) => {
            ours.split(' ').chain([value]).filter(|w| !w.is_empty()).map(Into::into).collect()
        }
        None => vec![word.to_owned()],
    }
}

fn takes_value(command: &Command, word: &str) -> bool {
    command.get_arguments().any(|argument| {
        let is_meant =
            argument.get_long().is_some_and(|long| word.strip_prefix("--") == Some(long))
                || argument.get_short().is_some_and(|short| word == format!("-{short}"));
        is_meant
            && matches!(argument.get_action(), ArgAction::Set | ArgAction::Append)
            && !argument.is_require_equals_set()
    })
}

/// `queen:8`, `8 queens` or `castle=2` as a value of `--piece`, if the text names a built-in piece.
fn piece(text: &str) -> Option<String> {
    let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let (name, amount) = match text.split_once(['=', ':']) {
        Some(pair) => pair,
        None => (text[digits..].trim_start_matches(['-', ' ']), &text[..digits]),
    };
    if text.contains('=') && Standard::named(name).is_some() || name.len() < 2 {
        return text.contains('=').then(|| text.to_owned());
    }
    if !amount.is_empty() && amount.parse::<Amount>().is_err() {
        return None;
    }
    let name = suggest::usual_name(name).or(Standard::named(name).is_some().then_some(name))?;
    Some(if amount.is_empty() { name.to_owned() } else { format!("{name}={amount}") })
}
