//! Going to some points in turn.

use serde::{Deserialize, Serialize};

use super::scene::{Choice, Hover, News, Pause, Scene};
use crate::nav::route::goal::Destinations;
use crate::nav::route::standing::{Hovering, Standing};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Patrol {
    /// The index of the point that it makes for.
    next: usize,
    pause: Pause,
}

impl Patrol {
    pub fn on_foot(&mut self, scene: &mut Scene, standing: Standing) -> Option<Choice> {
        let goes_on = self.goes_on(scene, standing.has_stopped);
        (scene.heed() != News::None || goes_on).then(|| {
            Choice::any_of(Destinations::of(scene.centres().get(self.next).and_then(|centre| centre.place)))
        })
    }

    pub fn in_air(&mut self, scene: &mut Scene, body: Hovering) -> Hover {
        self.goes_on(scene, body.has_stopped);
        scene.heed();
        Hover { at: scene.points.get(self.next).copied().unwrap_or(body.stop), is_met: true }
    }

    /// Turns to the next point once the body has paused at this one, or as near to it as it could get.
    fn goes_on(&mut self, scene: &Scene, has_stopped: bool) -> bool {
        let goes_on = self.pause.is_over(scene, has_stopped, scene.habits.pause);
        self.next = self.next.wrapping_add(usize::from(goes_on)) % scene.points.len().max(1);
        goes_on
    }
}
