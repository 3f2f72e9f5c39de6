//! Keeping what is played as edges.

use crate::author::Outcome;
use crate::document::Edit;
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::state::play::Take;
use crate::editor::view::View;
use crate::formats::Recording;

pub fn keep(view: &View, out: &mut Actions, Take { outcome, replaces }: Take) {
    let told = outcome.renumbered(|node| view.shown.number(node));
    let Outcome::Recorded(made, _) = &outcome else {
        return out.say(told.to_string(), if outcome == Outcome::Died { Ink::Broken } else { Ink::Warning });
    };
    let (verb, id, edit) = match replaces.and_then(|id| view.document.recordings().get(id)) {
        Some(old) => {
            let edge = Recording {
                id: old.id,
                name: old.name.clone(),
                extra_cost: old.extra_cost,
                ..made.0.clone()
            };
            ("Re-recorded", old.id, Edit::SetEdges("Re-record", vec![edge]))
        }
        None => {
            let ids = view.document.recordings().ids_for(std::slice::from_ref(&made.0));
            ("Recorded", ids[0], Edit::AddEdge(made.0.clone()))
        }
    };
    out.apply_then(edit, [Action::Say(format!("{verb} edge {id}: {told}"), Ink::Good)]);
}
