//! The figures as a Markdown table, printed as they come.

pub(crate) struct Table(());

#[derive(Clone, Copy)]
pub(crate) enum Target {
    None,
    AtLeast(f64),
    AtMost(f64),
}

impl Table {
    pub(crate) fn start() -> Self {
        println!("| Work | Measured | Target |\n|---|---|---|");
        Self(())
    }

    pub(crate) fn row(&self, work: &str, figure: f64, unit: &str, target: Target) {
        let verdict = |is_met| if is_met { "" } else { ", **missed**" };
        let target = match target {
            Target::None => String::new(),
            Target::AtLeast(least) => format!("at least {least}{}", verdict(figure >= least)),
            Target::AtMost(most) => format!("at most {most}{}", verdict(figure <= most)),
        };
        let decimals = match figure.abs() {
            0.0 | 100.0.. => 0,
            10.0.. => 1,
            _ => 2,
        };
        println!("| {work} | {figure:.decimals$} {unit} | {target} |");
    }
}
