//! Which of a transaction's writes can be sent side by side.
//!
//! Calls that travel together may be queued in any order. So no two in a wave touch the same thing,
//! and a write whose result is wanted travels alone, which fixes its place among the results.

use grudgeball_store::Write;

/// So that one large transaction does not take all of an instance's connections.
const MAX_WAVE: usize = 16;

/// Splits `writes`, in order, so that the first `sums` increments are alone.
pub(super) fn split(writes: &[Write], mut sums: usize) -> Vec<&[Write]> {
    let mut waves = Vec::new();
    let mut start = 0;
    for (index, write) in writes.iter().enumerate() {
        let wave = &writes[start..index];
        let is_alone = sums > 0 && matches!(write, Write::HashIncrement(..));
        if is_alone || wave.len() == MAX_WAVE || wave.iter().any(|other| clash(write, other)) {
            waves.push(wave);
            start = index;
        }
        if is_alone {
            sums -= 1;
            waves.push(&writes[index..=index]);
            start = index + 1;
        }
    }
    waves.push(&writes[start..]);
    waves.retain(|wave| !wave.is_empty());
    waves
}

/// Whether the order of two writes could matter. A removal can take a key's expiry with it.
fn clash(a: &Write, b: &Write) -> bool {
    let is_apart =
        |(ours, theirs): (Vec<&str>, Vec<&str>)| ours.iter().all(|it| !theirs.contains(it));
    a.key() == b.key()
        && !(is_removal(a) == is_removal(b) && parts(a).zip(parts(b)).is_some_and(is_apart))
}

/// The fields or members that it touches, unless it is of a whole key.
fn parts(write: &Write) -> Option<Vec<&str>> {
    match write {
        Write::Set { .. } | Write::Delete(_) | Write::Expire(..) => None,
        Write::HashSet(_, fields) => Some(fields.iter().map(|(field, _)| field.as_str()).collect()),
        Write::HashDelete(_, part)
        | Write::HashIncrement(_, part, _)
        | Write::SortedAdd(_, part, _)
        | Write::SortedRemove(_, part) => Some(vec![part]),
    }
}

fn is_removal(write: &Write) -> bool {
    matches!(write, Write::HashDelete(..) | Write::SortedRemove(..))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(key: &str, field: &str) -> Write {
        Write::HashIncrement(key.into(), field.into(), 1)
    }

    fn sizes(writes: &[Write], sums: usize) -> Vec<usize> {
        let waves = split(writes, sums);
        assert_eq!(waves.concat(), writes);
        waves.iter().map(|wave| wave.len()).collect()
    }

    #[test]
    fn only_a_wanted_sum_travels_alone() {
        let writes = [Write::Delete("a".into()), add("b", "x"), add("b", "y"), add("c", "x")];
        assert_eq!(
            [0, 1, 3].map(|sums| sizes(&writes, sums)),
            [vec![4], vec![1, 1, 2], vec![1; 4]]
        );
    }

    #[test]
    fn writes_whose_order_matters_follow_one_another() {
        let remove = |field: &str| Write::HashDelete("a".into(), field.into());
        for later in
            [add("a", "x"), remove("y"), Write::Expire("a".into(), 1), Write::Delete("a".into())]
        {
            assert_eq!(sizes(&[add("a", "x"), add("b", "x"), later], 0), [2, 1]);
        }
        assert_eq!(sizes(&[remove("x"), remove("y")], 0), [2]);
    }

    #[test]
    fn a_wave_has_a_bound() {
        let writes = Vec::from_iter((0..20).map(|field| add("a", &field.to_string())));
        assert_eq!(sizes(&writes, 0), [MAX_WAVE, 4]);
    }
}
