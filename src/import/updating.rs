//! What becomes of a level's rules when its map changes: which no longer match, and which the new things need.

use std::collections::BTreeSet;

use super::choice::Choice;
use super::guess::{guess, unused_layers};
use super::map::{Map, Object};
use super::paths::lacks_path;
use super::traits::Traits;
use crate::formats::{Effect, ImportMark, Rule, Selector, Term};
use crate::sim::StableHash;

impl Map {
    /// Adds to `mark` what the next import needs to know of this map, which was imported by `rules`.
    pub fn describe_in(&self, mark: &mut ImportMark, rules: &[Rule]) {
        mark.kinds = self.all_traits().map(|(traits, lacks_path)| kind(traits, lacks_path)).collect();
        let selectors = rules.iter().map(|rule| &rule.selector);
        mark.idle = selectors.filter(|selector| !self.has_match(selector)).map(selector_hash).collect();
    }

    /// Those of `rules` that matched something in the `last` import, and now match nothing.
    pub fn lost_rules(&self, rules: &[Rule], last: &ImportMark) -> Vec<Rule> {
        let was_idle = |selector: &Selector| {
            if last.kinds.is_empty() {
                // The mark does not say, but an import takes an idle rule only if the project defines its names.
                self.defines(selector)
            } else {
                last.idle.contains(&selector_hash(selector))
            }
        };
        let is_lost = |rule: &&Rule| !self.has_match(&rule.selector) && !was_idle(&rule.selector);
        rules.iter().filter(is_lost).cloned().collect()
    }

    /// The rules of a fresh guess that add to `rules`, but only for kinds of thing that the `last` import did not see.
    /// What it saw and left out is taken to be left out on purpose.
    pub fn rules_for_new_things(&self, rules: &[Rule], last: &ImportMark) -> Vec<Rule> {
        let (mut old, mut new) = (Vec::new(), Vec::new());
        for (traits, lacks_path) in self.all_traits() {
            if !last.kinds.contains(&kind(traits, lacks_path)) {
                new.push(traits);
            } else if !lacks_path {
                // A platform with no path was left out for want of one, and not on purpose.
                old.push(traits);
            }
        }
        if new.is_empty() {
            return Vec::new();
        }
        let mut all = rules.to_vec();
        let guessed = guess(self).rules;
        for rule in &guessed {
            let with = [&all[..], std::slice::from_ref(rule)].concat();
            let changes = |traits: &&Traits| {
                traits.matches(&rule.selector) && outcome(traits, &all) != outcome(traits, &with)
            };
            if !new.iter().any(changes) {
                continue;
            }
            if !old.iter().any(changes) {
                all = with;
                continue;
            }
            // The rule is too wide, as one for a whole layer is. Its new things may have names of their own.
            let labels = new.iter().copied().filter(changes).flat_map(|it| it.labels().next());
            for term in BTreeSet::from_iter(labels.map(|(_, term)| term.clone())) {
                let selector = Selector([&rule.selector.0[..], &[term]].concat());
                if old.iter().all(|traits| !traits.matches(&selector)) {
                    all.push(Rule { effect: rule.effect.clone(), selector });
                }
            }
        }
        all.split_off(rules.len())
    }

    /// The layers that the `last` import did not see, which could be ground, and of which `rules` make none.
    pub fn new_layers_left_out(&self, rules: &[Rule], last: &ImportMark) -> Vec<Selector> {
        let is_new =
            |traits: &Traits| [false, true].iter().all(|&it| !last.kinds.contains(&kind(traits, it)));
        if last.kinds.is_empty() { Vec::new() } else { unused_layers(self, rules, is_new) }
    }

    /// Those of the `former` rules that would make something else of a thing than `rules` do.
    pub fn missed_rules(&self, former: &[Rule], rules: &[Rule]) -> Vec<Rule> {
        let is_missed = |rule: &&Rule| {
            let with = [rules, std::slice::from_ref(*rule)].concat();
            let mut selected = self.all_traits().filter(|(traits, _)| traits.matches(&rule.selector));
            selected.any(|(traits, _)| outcome(traits, rules) != outcome(traits, &with))
        };
        former.iter().filter(is_missed).cloned().collect()
    }

    /// Those of each thing and object, with whether it is a moving platform that has no path.
    fn all_traits(&self) -> impl Iterator<Item = (&Traits, bool)> {
        let lacks = |object: &Object| lacks_path(self, object);
        let things = self.things.iter().enumerate();
        things
            .map(move |(index, thing)| (&thing.traits, self.object_of(index).is_some_and(lacks)))
            .chain(self.objects.iter().map(move |object| (&object.traits, lacks(object))))
    }
}

/// What `rules` make of a thing: its kind of shape, and which of the effects that take a value it has.
fn outcome(traits: &Traits, rules: &[Rule]) -> impl PartialEq + use<> {
    let choice = Choice::new(traits, rules);
    (choice.kind(), Effect::ALL.map(|like| like.takes_value() && choice.effect(&like).is_some()))
}

/// The same for things that only numbers tell apart, such as two tiles of a layer, or `Coin1` and `Coin2`.
/// A moving platform is of another kind while it `lacks_path`, since the guess has no rule for it until then.
fn kind(traits: &Traits, lacks_path: bool) -> u32 {
    let is_word = |text: &str| text.chars().all(|letter| letter.is_alphabetic() || " _-".contains(letter));
    let word = |term: &Term| match term {
        Term::Tile(..) => None,
        Term::Name(name) => Some(name.replace(|letter: char| !letter.is_alphabetic(), "")),
        Term::Prop(key, Some(value)) if !is_word(value) => Some(key.clone()),
        term => Some(term.to_string()),
    };
    let words = BTreeSet::from_iter(traits.terms.iter().filter_map(word));
    hash(
        [traits.layer()]
            .into_iter()
            .chain(words.iter().map(String::as_str))
            .chain(lacks_path.then_some("no path")),
    )
}

fn selector_hash(selector: &Selector) -> u32 {
    hash([selector.to_string().as_str()])
}

/// Letter case makes no difference, as it makes none to a rule.
fn hash<'a>(words: impl IntoIterator<Item = &'a str>) -> u32 {
    let mut hash = StableHash::default();
    for word in words {
        hash.bytes(word.to_lowercase().as_bytes());
        hash.bytes(b"\n");
    }
    hash.finish() as u32
}
