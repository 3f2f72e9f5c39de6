//! A behaviour tree, walked from its root on every tick.

pub(super) enum Tree<Leaf: 'static> {
    /// Succeeds with the first child that does.
    Selector(&'static [Self]),
    /// A named branch, which succeeds if each child does in turn.
    Sequence(&'static str, &'static [Self]),
    Leaf(Leaf),
}

impl<Leaf: Copy> Tree<Leaf> {
    /// `run` tests or does a leaf. The names of the branches that succeed go to `active`, outermost first.
    pub fn tick(&self, run: &mut impl FnMut(Leaf) -> bool, active: &mut Vec<&'static str>) -> bool {
        match *self {
            Self::Selector(children) => children.iter().any(|child| child.tick(run, active)),
            Self::Sequence(name, children) => {
                let depth = active.len();
                active.push(name);
                let succeeds = children.iter().all(|child| child.tick(run, active));
                active.truncate(if succeeds { usize::MAX } else { depth });
                succeeds
            }
            Self::Leaf(leaf) => run(leaf),
        }
    }
}
