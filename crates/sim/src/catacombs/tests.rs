use grudgeball_catacombs::rules::{Class, FLOORS, MAX_PARTY};

use super::bounds::misses;
use super::descent::{Descent, Party};
use super::figures::Figures;
use super::study;

/// A hundred runs of each lineup: so many wins, and the rest lost on the floors that `fall` gives.
fn made_up(party: Party, wins: u32, fall: fn(u32) -> u32) -> Figures {
    let runs = |lineup: Vec<Class>| {
        let cleared = move |run| if run < wins { FLOORS } else { fall(run) - 1 };
        (0..100).map(move |run| Descent { lineup: lineup.clone(), floors_cleared: cleared(run) })
    };
    Figures { party, descents: party.lineups().into_iter().flat_map(runs).collect() }
}

fn anywhere(run: u32) -> u32 {
    1 + run % FLOORS
}

#[test]
fn a_sample_of_each_size_of_party_wins_10_to_50_pct() {
    for size in 1..=MAX_PARTY {
        let wins_pct = study(Party::Sensible(size), 1..=48).unwrap().wins_pct();
        assert!((10.0..=50.0).contains(&wins_pct), "{size} win {wins_pct}%");
    }
}

#[test]
fn a_sample_of_parties_that_only_attack_never_wins() {
    assert_eq!(study(Party::Attackers, 1..=45).unwrap().wins_pct(), 0.0);
}

#[test]
fn a_party_is_every_lineup_that_it_allows() {
    use Class::*;
    assert_eq!([1, 2, 3, 4].map(|size| Party::Sensible(size).lineups().len()), [4, 6, 4, 1]);
    let twins = [Warrior, Mage, Rogue].map(|twin| [Warrior, Mage, twin, Rogue]);
    assert_eq!(Party::Without(Healer).lineups(), twins);
}

#[test]
fn each_bound_catches_a_planted_fault() {
    let full = |wins, fall| made_up(Party::Sensible(MAX_PARTY), wins, fall);
    let no_mage = |wins| made_up(Party::Without(Class::Mage), wins, anywhere);
    let attackers = |wins| made_up(Party::Attackers, wins, anywhere);
    assert_eq!(misses(&[full(30, anywhere), no_mage(15), attackers(1)]), [""; 0]);
    let mut lopsided = made_up(Party::Sensible(1), 40, anywhere);
    lopsided.descents.drain(..36);
    let faults = [
        (vec![full(24, anywhere)], "wins 24.0%"),
        (vec![full(46, anywhere)], "wins 46.0%"),
        (vec![lopsided], "[Warrior] wins 6.2%"),
        (vec![full(30, |_| 7)], "floor 7 ends 70.0%"),
        (vec![full(30, anywhere), no_mage(25)], "as well with no Mage"),
        (vec![attackers(2)], "still wins 2.0%"),
    ];
    for (studies, words) in faults {
        let misses = misses(&studies);
        assert!(matches!(&misses[..], [miss] if miss.contains(words)), "{misses:?}");
    }
}
