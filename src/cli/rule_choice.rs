//! The rules that `hopgraph import` goes by: the given ones, with the level's own or the guess.

use std::cell::LazyCell;

use crate::document::{Link, LostRules, RuleNews};
use crate::formats::{Effect, Error, Level, Rule, Selector, Term, shell_flag};
use crate::import::{Guess, Map};
use crate::sim::Kind;

/// How many of a map's layers, classes and so on an error lists.
const LISTED: usize = 80;

pub(super) struct Chosen {
    pub rules: Vec<Rule>,
    pub doubts: Vec<String>,
    /// Where the rules come from.
    pub how: &'static str,
    /// What a change to the map, or a fresh start, has done to the level's own.
    pub news: RuleNews,
}

/// `old` is the level that is updated, and its rules with the selectors `dropped` are left out.
pub(super) fn choose_rules(
    link: &Link,
    old: Option<&Level>,
    given: Vec<Rule>,
    dropped: &[Selector],
) -> Result<Chosen, Error> {
    let map = &link.map;
    check_given(link, &given)?;
    let saved = old.and_then(|level| level.source.as_ref()).map_or(&[][..], |source| &source.rules);
    // Rules with no ground among them would leave an empty level, so they can only be meant as additions.
    let gives = |kind| given.iter().any(|rule| rule.effect == Effect::Make(kind));
    let replaces_all = gives(Kind::Solid) || (gives(Kind::OneWay) && saved.is_empty());
    let (mut rules, doubts, mut how) = if replaces_all {
        (Vec::new(), map.doubts.clone(), "rules")
    } else if saved.is_empty() {
        let Guess { rules, doubts, .. } = link.guess();
        (rules, doubts, "rules guessed")
    } else {
        (saved.to_vec(), map.doubts.clone(), "rules kept")
    };
    for selector in dropped {
        let is_it =
            |rule: &Rule| rule.selector.to_string().to_lowercase() == selector.to_string().to_lowercase();
        if !rules.iter().chain(saved).any(is_it) {
            let flags = Rule::flags(if saved.is_empty() { &rules } else { saved });
            return Err(Error::new(format!("{} names no rule. The rules are {flags}", drop_flag(selector))));
        }
        rules.retain(|rule| !is_it(rule));
    }
    rules.retain(|old| {
        given.iter().all(|new| (new.effect.flag(), &new.selector) != (old.effect.flag(), &old.selector))
    });
    rules.extend(given.iter().cloned());
    rules.sort_by_key(|rule| rule.effect.rank());
    let mut news = RuleNews::default();
    if let Some(level) = old.filter(|_| !replaces_all && !saved.is_empty()) {
        news = link.update_rules(level, &mut rules, &given).map_err(|lost| refusal(link, &lost, saved))?;
        if rules.len() != saved.len() || rules.iter().any(|rule| !saved.contains(rule)) {
            how = "rules changed";
        }
    }
    if replaces_all {
        news.lacking.extend(forgotten(map, saved, &rules, dropped));
    }
    if !replaces_all
        && !rules.iter().any(|rule| rule.effect != Effect::Ignore && map.has_match(&rule.selector))
    {
        return Err(nothing(link, "no rule finds anything solid; give one with --solid"));
    }
    Ok(Chosen { rules, doubts, how, news })
}

/// A warning of the `saved` rules that fresh `rules` do without, unless they say what is ground or name the same things.
fn forgotten(map: &Map, saved: &[Rule], rules: &[Rule], dropped: &[Selector]) -> Option<String> {
    let is_meant = |old: &Rule| {
        old.effect == Effect::Make(Kind::Solid)
            || dropped.contains(&old.selector)
            || rules.iter().any(|new| new.selector == old.selector)
    };
    let mut missed = map.missed_rules(saved, rules);
    missed.retain(|rule| !is_meant(rule));
    let flags = Rule::flags(&missed);
    (!missed.is_empty()).then(|| {
        format!(
            "--solid starts the rules afresh, so the level has lost {flags}; import with that to get it back"
        )
    })
}

/// Refuses a rule that names what neither the map nor its project has.
fn check_given(link: &Link, given: &[Rule]) -> Result<(), Error> {
    let is_unknown = |map: &Map, rule: &Rule| !map.has_match(&rule.selector) && !map.defines(&rule.selector);
    let whole = LazyCell::new(|| link.level.as_ref().and_then(|_| Map::load(&link.path, None).ok()));
    let unknown = given.iter().find(|rule| {
        is_unknown(&link.map, rule) && whole.as_ref().is_none_or(|whole| is_unknown(whole, rule))
    });
    unknown.map_or(Ok(()), |unknown| Err(nothing(link, &format!("{unknown} matches nothing"))))
}

fn drop_flag(selector: &Selector) -> String {
    shell_flag("drop", &selector.to_string())
}

fn refusal(link: &Link, lost: &LostRules, saved: &[Rule]) -> Error {
    let drops = Vec::from_iter(lost.0.iter().map(|rule| drop_flag(&rule.selector))).join(" ");
    let flags = Rule::flags(saved);
    nothing(
        link,
        &format!(
            "{lost}. If it is gone, import with {drops}. If it is renamed, give these rules with the new name: {flags}"
        ),
    )
}

/// An error that lists what the map does have.
fn nothing(link: &Link, cause: &str) -> Error {
    let all = link.map.catalogue();
    let mut list: String =
        all.iter().take(LISTED).map(|(selector, note)| format!("\n  {selector} {note}")).collect();
    list.extend((all.len() > LISTED).then(|| format!("\n  and {} more", all.len() - LISTED)));
    let ids = Term::tile_ranges(&link.map.tile_ids());
    if !ids.is_empty() {
        let rest = if ids.len() > LISTED { " and more" } else { "" };
        list +=
            &format!("\n  {}{rest}", Vec::from_iter(ids.iter().take(LISTED).map(Term::to_string)).join(" "));
    }
    Error::new(format!(
        "{cause}. The map has{}",
        if list.is_empty() { " no tiles or shapes".into() } else { format!(":{list}") }
    ))
    .in_file(&link.path)
}
