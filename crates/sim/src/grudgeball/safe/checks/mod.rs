//! What must be true of any history, whatever went wrong in it.

mod boards;
mod objects;
mod runs;

use std::fmt;

use super::evidence::Evidence;

type Check = fn(&Evidence) -> Vec<String>;

const CHECKS: [(&str, Check); 13] = [
    ("marbles", runs::marbles),
    ("descents", runs::descents),
    ("answers", runs::answers),
    ("totals", runs::totals),
    ("shadows", runs::shadows),
    ("stakes", objects::stakes),
    ("loans", objects::loans),
    ("credits", objects::credits),
    ("losses", objects::losses),
    ("openings", boards::openings),
    ("seats", boards::seats),
    ("compile", boards::compile),
    ("clear", boards::clear),
];

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Finding {
    pub(super) check: &'static str,
    pub(super) what: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.check, self.what)
    }
}

pub(super) fn all(evidence: &Evidence) -> Vec<Finding> {
    let run = |(check, run): (_, Check)| {
        run(evidence).into_iter().map(move |what| Finding { check, what })
    };
    CHECKS.into_iter().flat_map(run).collect()
}
