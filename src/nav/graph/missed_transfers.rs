//! The pairs of edges that a body has no time to take in turn, on ground that crumbles or blinks.

use std::collections::BTreeSet;

/// An edge that lands on fleeting ground and one that leaves it, by their indices.
pub(crate) type Transfer = (usize, usize);

/// The transfers that a body has too little time for.
#[derive(Clone, Debug, Default)]
pub(crate) struct MissedTransfers {
    /// The transfers that no route takes.
    pub closed: BTreeSet<Transfer>,
    /// The closed transfers, and with a margin the ones that a follower makes and a pilot might not. These are closed
    /// too wherever that cuts no way across.
    pub tight: BTreeSet<Transfer>,
}
