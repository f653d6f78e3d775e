//! What the lobby asks of the store and the hub, and the screen that each answer leads to.

use grudgeball_platform::Refusal;

use super::lobby::{Request, SavedRun};
use super::{Leaderboard, Lobby, MenuItem, OpenRooms, Player, SavedRuns, Screen, Seated, nickname};
use crate::hub::LobbyError;
use crate::hub::shares::run_unqueued;
use crate::link::Farewell;
use crate::room::{Dungeon, Joiner};
use crate::rules::MAX_PARTY;

impl Player {
    /// A failure becomes a notice, unless it ends the session. An invitation is followed as soon as
    /// the player has a name.
    pub(super) async fn ask(&mut self, request: Request) -> Result<(), Farewell> {
        let mut next = Some(request);
        while let Some(request) = next {
            match self.run(request).await {
                Err(LobbyError::Refused(refusal)) if refusal == Refusal::banned() => {
                    return Err(Farewell::Banned);
                }
                Err(error) => self.notice = Some(error.to_string()),
                Ok(()) => {}
            }
            let is_in_lobby = matches!(self.screen, Screen::Lobby(_));
            next = self.invited_to.take_if(|_| is_in_lobby).map(Request::JoinInvited);
        }
        Ok(())
    }

    async fn run(&mut self, request: Request) -> Result<(), LobbyError> {
        // Going back is always free, and there is no going back twice.
        if !matches!(request, Request::Return)
            && !self.hub.quotas.lobby_requests.spend(&self.identity, self.payer)
        {
            return Err(LobbyError::TooFast);
        }
        if request.leads_to_a_room() {
            self.reread_profile().await?;
        }
        let hub = self.hub.clone();
        let identity = self.identity.clone();
        self.screen = match (request, self.joiner()) {
            (request, Some(me)) if request.leads_to_a_room() => self.enter(request, &me).await?,
            (Request::Pick(MenuItem::Saved(_)), _) => self.saved_runs().await?,
            (Request::Discard(saved), _) => {
                let discard = async move { hub.discard(&identity, saved.seed, &saved.code).await };
                run_unqueued(discard).await?;
                self.saved_runs().await?
            }
            (Request::Pick(MenuItem::OpenRooms(_)), _) => {
                Screen::OpenRooms(OpenRooms::new(hub.listings()))
            }
            (Request::Pick(MenuItem::Leaderboard), _) => {
                Screen::Leaderboard(Box::new(Leaderboard {
                    all_time: hub.records.rankings(&identity).await?,
                    today: hub.records.daily_rankings(&identity).await?,
                    shows_today: self.profile.as_ref().is_some_and(|it| it.best_today.is_some()),
                }))
            }
            (Request::Pick(MenuItem::Achievements), _) => Screen::Achievements,
            (Request::Pick(MenuItem::Rename), Some(me)) => nickname(me.name),
            (Request::Erase, _) => {
                let suggestion = hub.records.suggest_name().await?;
                run_unqueued(async move { hub.erase(&identity).await }).await?;
                self.profile = None;
                nickname(suggestion)
            }
            (Request::Name(typed), _) => self.take_name(typed).await?,
            (Request::Suggested(name), _) => match self.take_name(name).await {
                // Someone may have taken it since it was suggested.
                Err(refusal) if self.profile.is_none() => {
                    self.screen = nickname(hub.records.suggest_name().await?);
                    return Err(refusal.into());
                }
                taken => taken?,
            },
            _ => self.lobby().await?,
        };
        Ok(())
    }

    async fn enter(&mut self, request: Request, me: &Joiner) -> Result<Screen, LobbyError> {
        let hub = self.hub.clone();
        let room = match request {
            Request::Join(code) => hub.guess(me, &code).await,
            Request::JoinInvited(code) => hub.guess(me, &code).await.map_err(|error| match error {
                LobbyError::NoRoom => LobbyError::StaleInvitation,
                other => other,
            }),
            Request::JoinListed(code) => hub.join_listed(me, &code),
            Request::GoOn(code) => hub.go_on(me, &code).await,
            Request::Pick(MenuItem::Companions) => {
                hub.host(me, MAX_PARTY - 1, Dungeon::Fresh).await
            }
            Request::Pick(MenuItem::Daily) => hub.host(me, MAX_PARTY - 1, Dungeon::OfTheDay).await,
            _ => hub.host(me, 0, Dungeon::Fresh).await,
        };
        if matches!(room, Err(LobbyError::PartyGone)) {
            self.screen = self.lobby().await?;
        }
        Ok(Screen::Room(Seated::new(room?, self.connection)))
    }

    async fn saved_runs(&mut self) -> Result<Screen, Refusal> {
        let saves = self.hub.records.saved_for(&self.identity).await?;
        if saves.is_empty() {
            return self.lobby().await;
        }
        Ok(Screen::Saved(SavedRuns::new(saves.iter().map(SavedRun::of).collect())))
    }

    async fn take_name(&mut self, name: String) -> Result<Screen, Refusal> {
        let records = self.hub.records.clone();
        let identity = self.identity.clone();
        let payer = self.payer;
        let named = run_unqueued(async move { records.set_name(&identity, &name, payer).await });
        self.profile = Some(named.await?);
        self.lobby().await
    }

    /// Fails only for a banned player. Whoever has lost their name is asked for a new one.
    async fn lobby(&mut self) -> Result<Screen, Refusal> {
        self.reread_profile().await?;
        let hub = &self.hub;
        if self.profile.is_none() {
            return Ok(nickname(hub.records.suggest_name().await.unwrap_or_default()));
        }
        let saves = hub.records.saved_for(&self.identity).await.unwrap_or_default();
        let is_guest = self.identity.is_guest();
        Ok(Screen::Lobby(Lobby::new(&saves, is_guest, hub.listings().len(), hub.players_online())))
    }

    /// Fails only for a banned player. With the store down, what was last known stands.
    async fn reread_profile(&mut self) -> Result<(), Refusal> {
        let Some(known) = &self.profile else { return Ok(()) };
        match self.hub.records.reread_profile(&self.identity, known).await {
            Ok(profile) => self.profile = profile,
            Err(refusal) if refusal == Refusal::banned() => return Err(refusal),
            Err(_) => {}
        }
        Ok(())
    }
}
