use super::*;
use crate::rules::Action::{Attack, Defend, Flee, Potion};
use crate::rules::Class::{Healer, Mage, Rogue, Warrior};
use crate::rules::Skill::*;
use crate::rules::Species::*;
use crate::rules::dice::DiceUse;
use crate::rules::{Class, Intent, Item, Recruit, Relic, Species, Stats, bot, monster, numbers};

const WHOLE: Stats = Stats { hp: 100, atk: 100, def: 100 };

/// On the first monster, if it takes one.
fn cast(skill: Skill) -> Action {
    Action::Skill(skill, (skill.aim() == Aim::Monster).then_some(Fighter::Monster(0)))
}

/// Fresh heroes against monsters with the stats of the table.
struct Arena {
    heroes: Vec<Hero>,
    fight: Fight,
    floor: Floor,
    dice: FloorDice,
    outcome: Option<Outcome>,
}

impl Arena {
    fn new(party: &[Class], kinds: &[Species]) -> Self {
        Self::seeded(0, party, kinds)
    }

    fn seeded(seed: u64, party: &[Class], kinds: &[Species]) -> Self {
        let recruit =
            |(seat, &class)| Recruit { name: bot::name(seat).into(), class, is_bot: false };
        let heroes = Vec::from_iter(party.iter().enumerate().map(recruit).map(Hero::new));
        let depth = numbers::species(kinds[0]).floors.0;
        let group = monster::lettered(kinds, depth, WHOLE);
        let mut dice = FloorDice::new(seed, 1, DiceUse::Play);
        let fight = Fight::new(group, &heroes, &mut dice, &mut Log::default());
        Self { heroes, fight, floor: Floor::new(seed, depth, 4), dice, outcome: None }
    }

    /// Sets what the first monsters are about to do, all to the last seat.
    fn intending(mut self, intents: &[Intent]) -> Self {
        for (monster, &intent) in self.fight.monsters.iter_mut().zip(intents) {
            monster.intent = intent;
            monster.victim = self.heroes.len() - 1;
        }
        self
    }

    /// Plays a turn in which the first seats act so, and gives its log.
    fn turn(&mut self, actions: &[Action]) -> String {
        for (seat, &action) in actions.iter().enumerate() {
            self.fight.choose(&self.heroes, seat, action).unwrap();
        }
        let mut log = Log::default();
        self.outcome =
            self.fight.play_turn(&mut self.heroes, &mut self.floor, &mut self.dice, &mut log);
        log.0.into_iter().map(|line| line.text + "\n").collect()
    }

    fn hero_wounds(&self) -> Vec<u32> {
        self.heroes.iter().map(Hero::wounds).collect()
    }

    fn monster_wounds(&self) -> Vec<u32> {
        self.fight.monsters.iter().map(Monster::wounds).collect()
    }
}

/// What `measure` gives after one turn, for each of 400 seeds.
fn sample<T>(
    (party, kinds): (&[Class], &[Species]),
    actions: &[Action],
    measure: impl Fn(&Arena) -> T,
) -> Vec<T> {
    let play = |seed| {
        let mut arena = Arena::seeded(seed, party, kinds);
        arena.turn(actions);
        measure(&arena)
    };
    (0..400).map(play).collect()
}

fn span(values: &[u32]) -> (u32, u32) {
    (*values.iter().min().unwrap(), *values.iter().max().unwrap())
}

fn pct(hits: &[bool]) -> usize {
    hits.iter().filter(|&&hit| hit).count() * 100 / hits.len()
}

#[test]
fn damage_is_atk_less_def_give_or_take_15_pct_and_at_least_1() {
    let dealt = |arena: &Arena| arena.heroes[0].totals.dealt;
    assert_eq!(span(&sample((&[Mage], &[Orc]), &[Attack(0)], dealt)), (12, 16));
    assert_eq!(span(&sample((&[Healer], &[DarkKnight]), &[Attack(0)], dealt)), (1, 1));
    assert_eq!(Blow::new(20, 80, 6).usual(), 10);
}

#[test]
fn two_heroes_on_one_monster_both_hit_a_tenth_harder() {
    let fight: (&[_], &[_]) = (&[Mage, Mage], &[Orc, Orc]);
    for seat in 0..2 {
        let dealt = |arena: &Arena| arena.heroes[seat].totals.dealt;
        assert_eq!(span(&sample(fight, &[Attack(0), Attack(0)], dealt)), (13, 18));
        assert_eq!(span(&sample(fight, &[Attack(0), Attack(1)], dealt)), (12, 16));
    }
}

#[test]
fn a_hero_who_does_not_choose_defends_for_half_damage() {
    let wounds = |arena: &Arena| arena.hero_wounds()[0];
    assert_eq!(span(&sample((&[Mage], &[Orc]), &[Attack(0)], wounds)), (9, 13));
    assert_eq!(span(&sample((&[Mage], &[Orc]), &[], wounds)), (5, 6));
}

#[test]
fn monsters_favour_the_weakest() {
    let on_mage = sample((&[Warrior, Mage], &[Orc]), &[], |arena| arena.hero_wounds()[1] > 0);
    assert!((60..=70).contains(&pct(&on_mage)), "30% and half of the rest");
}

#[test]
fn flight_works_half_the_time_however_many_try() {
    let fled =
        sample((&[Mage, Mage], &[Orc]), &[Flee, Flee], |it| it.outcome == Some(Outcome::Fled));
    assert!((45..=55).contains(&pct(&fled)));
}

#[test]
fn a_taunt_draws_every_attack_for_two_turns_and_hits_back() {
    let mut arena = Arena::new(&[Warrior, Mage], &[EmberPriest]);
    for (actions, is_drawn) in [(&[cast(Taunt)][..], true), (&[], true), (&[], false)] {
        arena = arena.intending(&[Intent::Attack]);
        let log = arena.turn(actions);
        assert_eq!(
            (arena.hero_wounds()[1] == 0, log.contains("Brom hits back")),
            (is_drawn, is_drawn)
        );
    }
}

#[test]
fn a_firestorm_hits_everyone_three_times_a_fight() {
    let mut arena = Arena::new(&[Mage], &[Orc, Orc]);
    arena.heroes[0].base_stats.def = 99;
    let log = [(); 3].map(|()| arena.turn(&[cast(Firestorm)])).concat();
    assert!(arena.monster_wounds().iter().all(|hp| (27..=36).contains(hp)), "{log}");
    assert_eq!(arena.fight.choose(&arena.heroes, 0, cast(Frost)), Err(Denied::SkillSpent));
}

#[test]
fn mend_heals_30_and_cures_and_a_potion_can_be_tossed() {
    let mut arena = Arena::new(&[Healer, Mage, Warrior], &[Headsman]);
    arena.floor = Floor::new(0, 1, 3);
    arena.heroes[1].hp = 5;
    arena.heroes[2].hp = 50;
    arena.fight.stances[1].ailment = Some((Ailment::Burning, 2));
    let log = arena.turn(&[cast(Mend), Potion(2)]);
    assert!(log.starts_with("Brom mends Isolde: +30 HP, no longer burning.\n"), "{log}");
    assert_eq!((arena.heroes[1].hp, arena.heroes[2].hp, arena.heroes[1].potions()), (35, 81, 1));
}

#[test]
fn an_ambush_ignores_armour_and_maps_the_neighbours() {
    let mut arena = Arena::new(&[Rogue], &[DarkKnight]);
    let log = arena.turn(&[cast(Ambush)]);
    assert!(arena.monster_wounds()[0] >= 12 && log.contains("scouts"), "{log}");
    assert_eq!(arena.floor.scout(), 0);
}

#[test]
fn a_blow_at_the_fallen_goes_to_the_next_and_the_bounty_is_shared() {
    let mut arena = Arena::new(&[Mage, Mage], &[Slime, Slime]);
    arena.fight.monsters.iter_mut().for_each(|slime| slime.hp = 1);
    arena.turn(&[Attack(0), Attack(0)]);
    assert_eq!(arena.outcome, Some(Outcome::Won));
    assert_eq!([arena.heroes[0].gold, arena.heroes[1].gold], [7, 7]);
}

#[test]
fn a_cutpurse_gives_back_its_loot_only_if_it_is_killed_in_time() {
    for (third_turn, gold) in [(Defend, 64), (Attack(0), 107)] {
        let mut arena = Arena::new(&[Mage], &[Cutpurse]);
        arena.heroes[0].gold = 100;
        arena.fight.monsters[0].hp = 1;
        let log = [Defend, Defend, third_turn].map(|action| arena.turn(&[action])).concat();
        assert_eq!((arena.outcome, arena.heroes[0].gold), (Some(Outcome::Won), gold), "{log}");
    }
}

#[test]
fn a_sporecap_warns_and_then_bursts_through_armour() {
    let mut arena = Arena::new(&[Warrior, Mage], &[Sporecap]);
    arena.heroes[0].bag.push(Item::Armour(50));
    let log = arena.turn(&[]) + &arena.turn(&[]);
    assert_eq!(
        (arena.fight.monsters[0].intent, arena.hero_wounds()),
        (Intent::Burst, vec![0, 0]),
        "{log}"
    );
    arena.turn(&[]);
    assert!(arena.hero_wounds().iter().all(|&hp| hp > 5) && arena.outcome == Some(Outcome::Won));
}

#[test]
fn a_priest_heals_the_worst_hurt() {
    let mut arena = Arena::new(&[Warrior], &[EmberPriest, EmberPriest]);
    arena.fight.monsters[1].hp = 10;
    let log = arena.turn(&[]) + &arena.turn(&[]);
    assert!(log.contains("Ember Priest A prays over Ember Priest B: +17 HP."), "{log}");
}

#[test]
fn a_blow_lands_on_whom_it_was_shown_and_about_as_hard() {
    for seed in 0..20 {
        let mut arena = Arena::seeded(seed, &[Warrior; 4], &[Headsman]);
        arena.turn(&[]);
        let plan = [Some(Attack(0)); 4];
        let forecast = arena.fight.forecast(&arena.heroes, &plan, 1);
        arena.turn(&[Attack(0); 4]);
        for (shown, taken) in forecast.harm.into_iter().zip(arena.hero_wounds()) {
            assert!(100 * shown.abs_diff(taken) <= 16 * shown, "{shown} and {taken}");
        }
        assert!(forecast.harm[forecast.monsters[0].victim.unwrap()] > 50);
    }
}

#[test]
fn defending_blocks_a_smash_and_exposes_the_monster_for_the_next_turn() {
    let mut arena = Arena::new(&[Mage], &[Headsman]).intending(&[Intent::Smash]);
    let open = arena.fight.forecast(&arena.heroes, &[None; 4], 1).harm[0];
    arena.turn(&[Defend]);
    assert!(3 * arena.hero_wounds()[0] < open);
    arena = arena.intending(&[Intent::WindUp]);
    assert!(arena.turn(&[Attack(0)]).contains("(exposed)") && arena.monster_wounds()[0] > 15);
    assert!(!arena.fight.monsters[0].conditions.is_exposed());
}

#[test]
fn a_parry_hits_back_at_an_attack_and_not_at_a_skill() {
    let mut arena = Arena::new(&[Rogue; 3], &[Orc]).intending(&[Intent::Parry]);
    arena.turn(&[Attack(0), cast(Ambush), Defend]);
    assert!(matches!(arena.hero_wounds()[..], [(1..), 0, 0]) && arena.heroes[0].totals.dealt <= 6);
}

#[test]
fn any_blow_stops_a_roar_and_only_a_bash_stops_a_smash() {
    for (action, atk) in [(Attack(0), 14), (Defend, 18)] {
        let mut arena = Arena::new(&[Warrior], &[Orc]).intending(&[Intent::Roar]);
        arena.turn(&[action]);
        assert_eq!(arena.fight.atk(&arena.fight.monsters[0]), atk);
    }
    for (action, is_stopped) in [(Attack(0), false), (cast(Bash), true)] {
        let mut arena = Arena::new(&[Warrior], &[Orc]).intending(&[Intent::Smash]);
        arena.turn(&[action]);
        assert_eq!(arena.hero_wounds() == [0], is_stopped);
    }
}

#[test]
fn a_bash_stops_no_monster_twice_in_a_row() {
    let mut arena = Arena::new(&[Warrior], &[Guardian]);
    let stops = [(); 3].map(|()| arena.turn(&[cast(Bash)]).contains("loses its move"));
    assert_eq!(stops, [true, false, true]);
}

#[test]
fn an_ambush_doubles_on_a_monster_that_is_bashed_from_any_seat() {
    let [plain, bashed] = [Attack(0), cast(Bash)].map(|warrior| {
        let arena = Arena::new(&[Rogue, Warrior], &[Headsman]);
        let wounds = |rogue| {
            let plan = [Some(rogue), Some(warrior), None, None];
            arena.fight.forecast(&arena.heroes, &plan, 1).monsters[0].wounds
        };
        wounds(cast(Ambush)) - wounds(Defend)
    });
    assert_eq!(bashed, 2 * plain);
}

#[test]
fn frost_halves_a_blow_a_ward_takes_its_share_and_expose_goes_first() {
    let harm = |party: &[Class], actions: &[Action]| {
        let mut arena = Arena::new(party, &[Headsman]).intending(&[Intent::Smash]);
        arena.floor = Floor::new(0, 1, 2);
        arena.turn(actions);
        arena.hero_wounds()[1]
    };
    let open = harm(&[Mage, Warrior], &[Attack(0), Attack(0)]);
    assert!(harm(&[Mage, Warrior], &[cast(Frost), Attack(0)]).abs_diff(open / 2) <= 1);
    assert_eq!(harm(&[Healer, Warrior], &[cast(Ward), Attack(0)]), open - numbers::ward_hp(1));

    let log = Arena::new(&[Mage, Rogue], &[Headsman]).turn(&[Attack(0), cast(Expose)]);
    assert!(log.lines().nth(1).unwrap().ends_with("(exposed)."), "{log}");
}

/// What a lone hero and two wounded monsters come to in one turn, over many seeds.
fn outcome_with(talent: Option<Talent>, class: Class, action: Action, intent: Intent) -> Vec<u32> {
    let mut sums = vec![0; 4];
    for seed in 0..10 {
        let mut arena = Arena::seeded(seed, &[class, Mage], &[Headsman; 2]).intending(&[intent; 2]);
        arena.heroes[0].talents.extend(talent);
        arena.heroes[0].hp = 40;
        arena.heroes[1].hp = 40;
        arena.fight.monsters.iter_mut().for_each(|monster| monster.victim = 0);
        arena.turn(&[action]);
        let figures = arena.hero_wounds().into_iter().chain(arena.monster_wounds());
        sums.iter_mut().zip(figures).for_each(|(sum, hp)| *sum += hp);
    }
    sums
}

#[test]
fn a_talent_spares_the_party_or_hurts_the_monsters() {
    use Talent::*;
    let cases = [
        (SpikedShield, Warrior, cast(Taunt), Intent::Sweep),
        (Bulwark, Warrior, cast(Taunt), Intent::Attack),
        (LastStand, Warrior, Attack(0), Intent::WindUp),
        (Inferno, Mage, cast(Firestorm), Intent::WindUp),
        (Blizzard, Mage, cast(Frost), Intent::Sweep),
        (Siphon, Mage, cast(Firestorm), Intent::WindUp),
        (Overflow, Healer, cast(Mend), Intent::WindUp),
        (Aegis, Healer, cast(Ward), Intent::Burst),
        (Smite, Healer, Attack(0), Intent::WindUp),
        (Assassin, Rogue, cast(Ambush), Intent::WindUp),
        (Evasion, Rogue, Attack(0), Intent::Sweep),
        (TwinBlades, Rogue, Attack(0), Intent::WindUp),
        (Riposte, Rogue, Defend, Intent::Attack),
        (Herbalist, Rogue, Potion(0), Intent::WindUp),
    ];
    for (talent, class, action, intent) in cases {
        let [with, without] =
            [Some(talent), None].map(|it| outcome_with(it, class, action, intent));
        let lead = |sums: &[u32]| i64::from(sums[2] + sums[3]) - i64::from(sums[0] + sums[1]);
        assert!(lead(&with) > lead(&without), "{talent:?}: {with:?} and {without:?}");
    }
}

#[test]
fn talents_combine_with_what_an_earlier_turn_has_left() {
    use Talent::*;
    let cases = [
        (Concussion, Warrior, vec![cast(Bash), Attack(0)]),
        (Shatter, Mage, vec![cast(Frost), Attack(0)]),
        (DeepCut, Rogue, vec![cast(Expose), Attack(0), Attack(0), Attack(0)]),
        (Finisher, Mage, vec![Attack(0); 6]),
    ];
    for (talent, class, turns) in cases {
        let [with, without] = [Some(talent), None].map(|talent| {
            let mut arena = Arena::new(&[class], &[Headsman]);
            arena.heroes[0].talents.extend(talent);
            arena.fight.monsters[0].stats.atk = 0;
            turns.iter().for_each(|&action| drop(arena.turn(&[action])));
            arena.monster_wounds()[0]
        });
        assert!(with > without, "{talent:?}: {with} and {without}");
    }

    let mut arena = Arena::new(&[Mage], &[Slime, Slime]);
    arena.heroes[0].talents = vec![SecondWind, Momentum];
    arena.fight =
        Fight::new(arena.fight.monsters, &arena.heroes, &mut arena.dice, &mut Log::default());
    arena.fight.monsters[0].hp = 1;
    arena.turn(&[Attack(0)]);
    assert_eq!(arena.fight.skill_uses(0), 5);
}

#[test]
fn an_attack_or_a_potion_for_someone_who_has_just_fallen_goes_to_the_next() {
    let mut arena = Arena::new(&[Warrior, Healer, Mage], &[Headsman, Headsman]);
    arena.fight.monsters[0].hp = 0;
    arena.heroes[0].hp = 60;
    arena.heroes[2].hp = 0;
    let log = arena.intending(&[Intent::WindUp; 2]).turn(&[Attack(0), Potion(2)]);
    assert!(log.contains("strikes Headsman B") && log.contains("tosses Brom a potion"), "{log}");
}

#[test]
fn the_archlich_sweeps_and_heals_a_tenth_every_third_turn() {
    let mut arena = Arena::new(&[Warrior; 4], &[Archlich]);
    arena.fight.monsters[0].hp = 100;
    let sweeps = [(); 6].map(|()| arena.turn(&[]).matches("sweeps").count());
    assert_eq!((sweeps, arena.fight.monsters[0].hp), ([0, 0, 1, 0, 0, 1], 220));
}

#[test]
fn a_boss_takes_its_escort_with_it() {
    let mut arena = Arena::new(&[Mage], &[Guardian, Skeleton]);
    arena.fight.monsters[0].hp = 1;
    arena.turn(&[Attack(0)]);
    assert_eq!((arena.outcome, arena.heroes[0].gold), (Some(Outcome::Won), 15));
}

#[test]
fn each_boss_leaves_its_ailment_on_those_who_do_not_defend() {
    use Ailment::*;
    for (boss, ailment) in [(Guardian, Poisoned), (Warden, Burning), (Overlord, Frozen)] {
        let ails = |arena: &Arena| arena.fight.ailment(0) == Some(ailment);
        assert!(
            (45..=55).contains(&pct(&sample((&[Warrior], &[boss]), &[Attack(0)], ails))),
            "{boss:?}"
        );
        assert_eq!(pct(&sample((&[Warrior], &[boss]), &[Defend], ails)), 0);
    }
}

#[test]
fn ice_costs_one_turn_and_never_two() {
    for seed in 0..20 {
        let mut arena = Arena::seeded(seed, &[Warrior], &[Overlord]);
        arena.fight.stances[0].ailment = Some((Ailment::Frozen, 1));
        assert_eq!(arena.fight.choose(&arena.heroes, 0, Attack(0)), Err(Denied::Frozen));
        assert!(!arena.fight.is_waiting_for(0));
        arena.turn(&[]);
        assert!(arena.fight.is_waiting_for(0));
    }
}

#[test]
fn relics_do_what_they_say() {
    let mut arena = Arena::new(&[Warrior], &[Headsman; 2]).intending(&[Intent::WindUp; 2]);
    arena.heroes[0].relics.extend(Relic::ALL);
    arena.heroes[0].bag.extend([Item::Weapon(4), Item::Weapon(85), Item::Armour(3)]);
    assert_eq!(arena.heroes[0].stats(), Stats { hp: 120, atk: 100, def: 13 });
    arena.heroes[0].hp = 50;
    arena.fight.monsters[0].hp = 40;
    arena.fight.stances[0].ailment = Some((Ailment::Burning, 1));
    arena.turn(&[Attack(0)]);
    // The Fang's 4 and the Chalice's 5, less half a burn of 10; the bounty and the Penny's 5.
    assert_eq!((arena.heroes[0].hp, arena.heroes[0].gold), (54, 40));

    for seed in 0..20 {
        let mut arena = Arena::seeded(seed, &[Warrior], &[Guardian]);
        arena.heroes[0].relics.insert(Relic::Bezoar);
        arena.turn(&[Attack(0)]);
        assert_eq!(arena.fight.ailment(0), None);
    }
}

#[test]
fn monsters_grow_with_depth_and_shrink_for_a_lone_hero() {
    assert_eq!(Monster::new(Orc, 8, WHOLE).stats, Stats { hp: 73, atk: 18, def: 6 });
    assert_eq!(Monster::new(Guardian, 4, WHOLE).stats, Stats { hp: 90, atk: 9, def: 5 });
    let alone =
        monster::group(Some(Archlich), 20, 1, &mut FloorDice::new(0, 20, DiceUse::Monsters));
    let together =
        monster::group(Some(Archlich), 20, 4, &mut FloorDice::new(0, 20, DiceUse::Monsters));
    assert!(2 * alone[0].stats.hp < together[0].stats.hp && alone[0].stats.atk < 40);
}

#[test]
fn a_group_is_announced_by_its_kinds() {
    let group = monster::lettered(&[Archlich, Orc, Slime, Headsman, Headsman], 19, WHOLE);
    assert_eq!(describe_group(&group), "the Archlich's Shade, an Orc, a Slime and two Headsmen");
    assert_eq!(
        (describe_group(&group[2..3]).as_str(), group[4].name.as_str()),
        ("a Slime", "Headsman B")
    );
}

#[test]
fn a_party_that_only_defends_is_not_there_for_ever() {
    let mut arena = Arena::new(&[Warrior], &[Slime]);
    let turns = (0..200).position(|_| !arena.turn(&[]).is_empty() && arena.outcome.is_some());
    assert!(turns.is_some() && arena.outcome == Some(Outcome::Lost));
}
