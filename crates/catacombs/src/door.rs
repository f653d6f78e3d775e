//! Who may play, by the host's settings: nobody while the game is off, and no stranger without the
//! invitation code.

use grudgeball_core::wire::Code;
use grudgeball_platform::Settings;

use crate::hub::{Arrival, Ticket};
use crate::link::Farewell;
use crate::records::{CatacombsGame, Identity, Records};

pub(crate) async fn admit(
    records: &Records,
    who: &Identity,
    arrival: &Arrival,
    settings: &Settings,
) -> Result<(), Farewell> {
    if !settings.is_on(CatacombsGame::ID) {
        return Err(Farewell::Closed);
    }
    let Ticket::UserName(name) = &arrival.ticket else { return Ok(()) };
    if settings.invitation.is_none()
        || records.is_member(who).await.map_err(|_| Farewell::Unavailable)?
    {
        return Ok(());
    }
    records.check_invitation(name, arrival.payer).map_err(|refusal| match refusal.code() {
        Code::RateLimited => Farewell::TooManyGuesses,
        _ => Farewell::NotInvited,
    })
}

/// Resolves once a change to the settings under which someone was `admitted` puts them out.
pub(crate) async fn until_shut(records: &Records, who: &Identity, admitted: &Settings) -> Farewell {
    let mut changes = records.community().watch_settings();
    loop {
        let settings = changes.borrow_and_update().clone();
        if !settings.is_on(CatacombsGame::ID) {
            return Farewell::Closed;
        }
        let has_new_code =
            settings.invitation.is_some() && settings.invitation != admitted.invitation;
        if has_new_code {
            match records.is_member(who).await {
                Ok(true) => {}
                Ok(false) => return Farewell::NotInvited,
                Err(_) => return Farewell::Unavailable,
            }
        }
        if changes.changed().await.is_err() {
            return Farewell::Stopping;
        }
    }
}
