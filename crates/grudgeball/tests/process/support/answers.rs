use std::fs;
use std::path::Path;

use serde_json::{Map, Value};

use super::Player;

/// Holds each route to what an earlier release answered, which `file` has by path. New fields may join.
pub(crate) fn assert_answers(player: &Player, file: &Path) {
    for (path, then) in serde_json::from_slice::<Map<_, _>>(&fs::read(file).unwrap()).unwrap() {
        assert_eq!(known_part(&player.get(&path).ok(), &then), then, "{path}");
    }
}

/// `now` without the fields that `then` lacks.
fn known_part(now: &Value, then: &Value) -> Value {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            let known = then
                .iter()
                .filter_map(|(name, it)| Some((name.clone(), known_part(now.get(name)?, it))));
            Value::Object(known.collect())
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).map(|(now, then)| known_part(now, then)).collect()
        }
        _ => now.clone(),
    }
}
