//! The behaviour that every [`Store`] must have. It needs no runtime, and builds for wasm32.
//!
//! The suite uses three keys that start with `conformance:`, and deletes them afterwards. Only
//! one run at a time may use a store.

mod probe;
#[cfg(test)]
mod tests;
mod transactions;
mod values;

use self::probe::{Outcome, Probe};
use super::Store;

/// The first case that a store failed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{case}: {detail}")]
pub struct Failure {
    pub case: &'static str,
    /// What was expected, and what happened.
    pub detail: String,
}

/// Runs every case that needs no time to pass.
pub async fn run(store: &dyn Store) -> Result<(), Failure> {
    macro_rules! cases {
        ($($module:ident::$case:ident),* $(,)?) => {
            $(isolated(store, stringify!($case), $module::$case(Probe(store))).await?;)*
        };
    }
    cases![
        values::missing_keys_read_as_empty,
        values::strings_keep_their_bytes,
        values::hashes_keep_their_fields,
        values::increments_give_their_sums,
        values::members_sort_by_score_then_bytes,
        values::ranges_are_cut_to_the_set,
        values::deleted_keys_leave_nothing_behind,
        values::the_wrong_type_is_an_error,
        transactions::writes_apply_in_order,
        transactions::every_change_conflicts,
        transactions::a_change_that_was_undone_conflicts,
        transactions::a_string_that_no_longer_reads_the_same_conflicts,
        transactions::other_keys_do_not_conflict,
        transactions::the_first_of_two_commits_wins,
        transactions::an_ended_watch_is_forgotten,
        transactions::a_batch_past_a_limit_is_refused_whole,
    ];
    Ok(())
}

/// Runs the cases on expiry. `pass_ms` must let so many milliseconds pass on the store's clock,
/// and is asked for little more than a second.
pub async fn run_expiry(store: &dyn Store, pass_ms: impl AsyncFn(u32)) -> Result<(), Failure> {
    let probe = Probe(store);
    isolated(store, "keys_expire", values::keys_expire(probe, &pass_ms)).await?;
    let case = values::an_expiry_can_be_replaced(probe, &pass_ms);
    isolated(store, "an_expiry_can_be_replaced", case).await
}

async fn isolated(
    store: &dyn Store,
    case: &'static str,
    body: impl Future<Output = Outcome>,
) -> Result<(), Failure> {
    let outcome = async {
        Probe(store).clear().await?;
        body.await.and(Probe(store).clear().await)
    };
    outcome.await.map_err(|mismatch| Failure { case, detail: mismatch.0 })
}
