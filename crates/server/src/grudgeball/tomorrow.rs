//! Showing tomorrow's board, with the cells that would be accepted.

use std::sync::Arc;

use grudgeball_core::grudgeball::{Queue, wire};
use grudgeball_core::{Day, Hour};
use tokio::sync::Mutex;

use super::sheet::Sheet;
use super::tally::Tally;
use crate::Community;
use crate::refusal::Result;

/// The last queue whose cells were lit. That takes thousands of drops, so requests share it.
#[derive(Default)]
pub(super) struct Surveyed(Mutex<Option<Arc<Survey>>>);

struct Survey {
    /// The day, the hour and the stored queue that it is of.
    subject: (Day, Hour, Option<Queue>),
    queue: Queue,
    placement: wire::Placement,
}

pub(crate) async fn show(community: &Community) -> Result<wire::Placement> {
    let now = community.now();
    let day = now.day.next();
    let mut replies = community.read(&[Sheet::read(day), Tally::read(day)]).await?;
    let (sheet, tally) = (Sheet::take(&mut replies)?, Tally::take(&mut replies)?);
    let survey = community.caches().tomorrow.of((day, now.hour, sheet.queue)).await;
    let objects = survey.queue.objects().map(|it| tally.describe(&it, &sheet.labels)).collect();
    Ok(wire::Placement { objects, ..survey.placement.clone() })
}

impl Surveyed {
    async fn of(&self, subject: (Day, Hour, Option<Queue>)) -> Arc<Survey> {
        let mut last = self.0.lock().await;
        last.take_if(|last| last.subject != subject);
        let survey = last.get_or_insert_with(|| {
            let (day, hour, stored) = &subject;
            let queue = stored.clone().unwrap_or_else(|| Queue::open(*day));
            let placement = wire::Placement::new(&queue, *hour, wire::Object::unlabelled);
            Arc::new(Survey { subject, queue, placement })
        });
        survey.clone()
    }
}
