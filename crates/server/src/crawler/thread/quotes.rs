//! The comments that a dungeon quotes, and the chains that they form.

use grudgeball_core::crawler::{Chain, Chains, wire};
use grudgeball_platform::words;
use serde::{Deserialize, Serialize};

use super::{Comment, author_name, is_gone, prose, signature};

const MAX_QUOTES: usize = 60;
/// How many of the best comments are tried for those quotes.
const MAX_CANDIDATES: usize = 4 * MAX_QUOTES;

/// Where a comment stands in its thread.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Place {
    /// A number that a top comment shares with all the replies under it.
    pub(crate) chain: u32,
    pub(crate) is_reply: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Quote {
    comment_id: Option<String>,
    author: Option<String>,
    text: String,
    #[serde(default)]
    score: i32,
    /// Chains count from 0, for the best. Version 0.1.0 stored none, so there each quote is its own.
    #[serde(default)]
    place: Option<Place>,
}

/// Best first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Quotes(Vec<Quote>);

impl Quotes {
    /// Takes comments that come best first.
    pub(super) fn pick(comments: impl IntoIterator<Item = Comment>) -> Self {
        let mut quotes = Vec::<Quote>::new();
        for comment in comments.into_iter().filter(|it| !is_gone(&it.text)).take(MAX_CANDIDATES) {
            let Some(text) = prose::quote(&comment.text) else { continue };
            if quotes.iter().all(|quote| quote.text != text) && words::is_clean(&text) {
                let author = comment.author.as_deref().and_then(author_name).and_then(signature);
                let score = comment.score.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
                quotes.push(Quote {
                    comment_id: comment.id,
                    author,
                    text,
                    score,
                    place: comment.place,
                });
            }
            if quotes.len() == MAX_QUOTES {
                break;
            }
        }
        number_chains(&mut quotes);
        Self(quotes)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether that comment was quoted. The others keep their places, so that in a run which is
    /// under way no elite takes another's name.
    pub(super) fn remove(&mut self, comment_id: &str) -> bool {
        let index = self.0.iter().position(|it| it.comment_id.as_deref() == Some(comment_id));
        index.map(|index| self.0.remove(index)).is_some()
    }

    pub(super) fn describe(&self) -> Vec<wire::Quote> {
        let has_scores = self.has_scores();
        let describe = |(quote, place): (&Quote, Place)| wire::Quote {
            author: quote.author.clone(),
            text: quote.text.clone(),
            score: has_scores.then_some(quote.score),
            chain: place.chain as u8,
            is_reply: place.is_reply,
        };
        self.placed().map(describe).collect()
    }

    /// Where no scores are known, the nth chain counts as an nth of the best.
    pub(super) fn chains(&self) -> Chains {
        let votes = |quote: &Quote| quote.score.max(0).unsigned_abs();
        let tops = || self.placed().filter(|(_, place)| !place.is_reply);
        let best = tops().map(|(quote, _)| votes(quote)).max().unwrap_or(0);
        let chain = |number: u32| {
            let reply = Place { chain: number, is_reply: true };
            let replies = self.placed().filter(|&(_, place)| place == reply).count();
            let top = tops().find(|(_, place)| place.chain == number);
            if self.has_scores() {
                Chain::new(top.map_or(0, |(quote, _)| votes(quote)), best, replies)
            } else {
                Chain::new(1, number + 1, replies)
            }
        };
        let count = self.placed().map(|(_, place)| place.chain + 1).max().unwrap_or(0);
        (0..count).map(chain).collect()
    }

    fn has_scores(&self) -> bool {
        self.0.iter().any(|quote| quote.score != 0)
    }

    fn placed(&self) -> impl Iterator<Item = (&Quote, Place)> {
        let alone = |chain| Place { chain, is_reply: false };
        self.0.iter().zip(0..).map(move |(quote, rank)| (quote, quote.place.unwrap_or(alone(rank))))
    }
}

/// Numbers the chains in the order of their top comments. Where that one is not quoted, the best
/// reply takes its place.
fn number_chains(quotes: &mut [Quote]) {
    let given: Vec<_> = quotes.iter().map(|quote| quote.place).collect();
    let leader_of = |index: usize| {
        let Some(Place { chain, .. }) = given[index] else { return index };
        let position =
            |is_reply| given.iter().position(|&it| it == Some(Place { chain, is_reply }));
        position(false).or(position(true)).unwrap_or(index)
    };
    let leaders: Vec<_> = (0..given.len()).filter(|&index| leader_of(index) == index).collect();
    for (index, quote) in quotes.iter_mut().enumerate() {
        let leader = leader_of(index);
        let chain = leaders.partition_point(|&earlier| earlier < leader) as u32;
        quote.place = Some(Place { chain, is_reply: leader != index });
    }
}

#[cfg(test)]
mod tests {
    use grudgeball_store::record;

    use super::*;

    #[test]
    fn quotes_that_were_stored_without_chains_each_lead_their_own() {
        let stored = [(None::<&str>, Some("ada"), "First"), (None, None, "Second")];
        let quotes: Quotes = record::decode(&record::encode(&stored.to_vec())).unwrap();
        let described = quotes.describe().into_iter().map(|it| (it.text, it.chain, it.score));
        assert_eq!(
            Vec::from_iter(described),
            [("First".into(), 0, None), ("Second".into(), 1, None)]
        );
        assert_eq!(Vec::from_iter(quotes.chains().iter().map(|it| it.clout)), [100, 70]);
    }
}
