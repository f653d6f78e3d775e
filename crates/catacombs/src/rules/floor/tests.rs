use super::*;
use crate::rules::numbers::{FLOORS, MAX_GROUP, MAX_PARTY};

fn floors() -> impl Iterator<Item = Floor> {
    let party = |seed| 1 + seed as usize % MAX_PARTY;
    (0..100).flat_map(move |seed| (1..=FLOORS).map(move |it| Floor::new(seed, it, party(seed))))
}

fn walk(floor: &mut Floor, goal: Goal) {
    for direction in floor.route(goal).expect("there is a way") {
        floor.step(direction).expect("a route goes through no wall");
    }
}

#[test]
fn exploring_visits_every_room_and_ends_on_the_stairs() {
    for mut floor in floors() {
        let rooms = floor.rooms().1;
        assert!((5..=8).contains(&rooms), "{floor}");
        for _ in 0..rooms {
            walk(&mut floor, Goal::Explore);
            floor.set_contents(Contents::Nothing);
        }
        assert_eq!(floor.rooms(), (rooms, rooms), "{floor}");
        assert!(floor.is_on_stairs(), "{floor}");
    }
}

#[test]
fn rooms_hold_what_the_odds_say() {
    let mut counts = [0; 5];
    for floor in floors().filter(|floor| monster::boss_of(floor.depth).is_none()) {
        for room in floor.rooms.iter().filter(|room| !room.is_visited) {
            counts[match &room.contents {
                Contents::Monsters(group) => {
                    assert!((1..=MAX_GROUP).contains(&group.len()));
                    0
                }
                Contents::Treasure => 1,
                Contents::Shop(_) => 2,
                Contents::Event => 3,
                Contents::Nothing => 4,
            }] += 1;
        }
    }
    let total: u32 = counts.iter().sum();
    for (count, pct) in counts.into_iter().zip([45, 15, 10, 15, 15]) {
        assert!((count * 1_000 / total).abs_diff(pct * 10) < 15, "{counts:?}");
    }
}

#[test]
fn bosses_and_their_shades_hold_the_stairs() {
    let bosses = (1..=FLOORS).filter_map(|depth| {
        let mut floor = Floor::new(1, depth, 1);
        floor.party = floor.stairs;
        let Contents::Monsters(group) = floor.contents() else { return None };
        let Monster { name, species, .. } = &group[0];
        species.is_boss().then(|| format!("{depth} {name}"))
    });
    let expected = [
        "4 Guardian's Shade",
        "5 Guardian",
        "9 Warden's Shade",
        "10 Warden",
        "14 Overlord's Shade",
        "15 Overlord",
        "19 Archlich's Shade",
        "20 Archlich",
    ];
    assert_eq!(Vec::from_iter(bosses), expected);
}

#[test]
fn what_has_not_been_seen_is_no_goal() {
    let floor = Floor::new(3, 1, 1);
    assert_eq!((floor.look(floor.stairs), floor.route(Goal::Stairs)), (None, None));
    for x in [i32::MIN, -1, Floor::WIDTH, i32::MAX] {
        assert_eq!(floor.look(Point { x, y: x }), None);
        assert_eq!(floor.route(Goal::Tile(Point { x, y: 1 })), None);
    }
}

#[test]
fn a_room_left_behind_is_remembered_but_dark() {
    let mut floor = Floor::new(3, 1, 1);
    let start = floor.party;
    floor.seen.insert(floor.stairs);
    walk(&mut floor, Goal::Stairs);
    assert_eq!(floor.look(start), Some(Sight { tile: Tile::Ground, is_lit: false }));
}

#[test]
fn scouting_shows_the_neighbours_and_what_they_hold() {
    let mut floor = Floor::new(3, 1, 1);
    let before = floor.to_string();
    assert!(floor.scout() > 0);
    let pictures = [before, floor.to_string()].map(|it| it.trim_matches('\n').to_owned());
    assert_eq!(pictures.join("\n--\n"), include_str!("scouted.txt").trim_end());
    assert_eq!(floor.scout(), 0);
}
