//! Generates `web/generated/requests.d.ts` from the Rust types, and holds that file to them.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use crate::input::Input;
use crate::page::Message;

const HEAD: &str = "\
// Generated from the types of `crates/request`. After a change there, run
// `STANDOFF_UPDATE=1 cargo test -p standoff-request`.
";

/// Each named type that has been met, and a line for each question.
pub struct Declarations {
    config: Config,
    types: BTreeMap<String, String>,
    questions: String,
}

impl Declarations {
    pub fn question<Q: TS + 'static, A: TS + 'static>(&mut self) {
        let (name, config) = (Q::ident(&self.config).to_lowercase(), &self.config);
        self.questions += &format!("  {name}: [{}, {}];\n", Q::inline(config), A::name(config));
        Q::visit_dependencies(self);
        self.visit::<A>();
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            T::visit_generics(self);
        } else if self.types.insert(T::ident(&self.config), T::decl(&self.config)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_types_of_the_page_are_current() {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, types: BTreeMap::new(), questions: String::new() };
    crate::questions::describe_to(&mut all);
    all.visit::<Input>();
    all.visit::<Message>();
    let types = Vec::from_iter(all.types.into_values()).join("\n\n");
    let text = format!("{HEAD}\n{types}\n\ninterface Questions {{\n{}}}\n", all.questions);
    let text = String::from_iter(text.lines().map(|line| format!("{}\n", line.trim_end())));
    let path = Path::new("../../web/generated/requests.d.ts");
    if std::env::var_os("STANDOFF_UPDATE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    // A package of this crate has no page beside it.
    if path.parent().unwrap().exists() {
        assert!(std::fs::read_to_string(path).unwrap().replace('\r', "") == text, "{HEAD}");
    }
}
