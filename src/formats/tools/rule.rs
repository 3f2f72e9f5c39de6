//! What an import makes of the things that a selector picks.

use std::fmt;

use super::rule_values::{Form, ItemRole, numbers, read_starts, read_switch, write_starts, write_switch};
use crate::behaviour::MarkerKind;
use crate::formats::text::unknown;
use crate::formats::{Selector, shell_flag};
use crate::nav::MAX_EDGE_TICKS;
use crate::sim::{Crumble, Gate, Kind, MAX_PERIOD, Properties, Starts, Vec2};

/// Stands between a selector and its effect's value.
const BEFORE_VALUE: char = '@';

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub effect: Effect,
    pub selector: Selector,
}

/// What a rule makes of the things that it selects. A value that is left out comes from the map, or is a usual one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    Make(Kind),
    /// A spring, with its velocity, in px/s.
    Spring(Option<Vec2>),
    /// A gate, with its name.
    Gate(Option<String>),
    Crumble(Option<Crumble>),
    /// Ice, with its grip.
    Ice(Option<f64>),
    /// A belt, with its speed, in px/s.
    Belt(Option<f64>),
    /// When a mover's clock runs.
    Starts(Option<Starts>),
    /// An area, with its name.
    Area(Option<String>),
    /// Gives an outline to a tile that has none of its own.
    Shape(Option<Form>),
    /// A link, with its ticks.
    Link(Option<u32>),
    /// A switch, with the name of its gate, and for how many ticks it opens that.
    Switch(Option<String>, Option<u32>),
    Item(Option<ItemRole>),
    Marker(MarkerKind),
    Ignore,
}

impl Effect {
    /// The effects, each with no value, in the order in which rules are kept.
    pub const ALL: [Self; 17] = [
        Self::Make(Kind::Solid),
        Self::Make(Kind::OneWay),
        Self::Make(Kind::Ladder),
        Self::Make(Kind::Hazard),
        Self::Spring(None),
        Self::Gate(None),
        Self::Crumble(None),
        Self::Ice(None),
        Self::Belt(None),
        Self::Starts(None),
        Self::Area(None),
        Self::Shape(None),
        Self::Link(None),
        Self::Switch(None, None),
        Self::Item(None),
        Self::Marker(MarkerKind::Spawner),
        Self::Ignore,
    ];

    /// Its flag, without the dashes.
    pub fn flag(&self) -> &'static str {
        match self {
            Self::Make(Kind::Solid) => "solid",
            Self::Make(Kind::OneWay) => "one-way",
            Self::Make(Kind::Ladder) => "ladder",
            Self::Make(Kind::Hazard) => "hazard",
            Self::Spring(_) => "spring",
            Self::Gate(_) => "gate",
            Self::Crumble(_) => "crumble",
            Self::Ice(_) => "ice",
            Self::Belt(_) => "belt",
            Self::Starts(_) => "starts",
            Self::Area(_) | Self::Make(Kind::Area) => "area",
            Self::Shape(_) => "shape",
            Self::Link(_) => "link",
            Self::Switch(..) => "switch",
            Self::Item(_) => "item",
            Self::Marker(_) => "marker",
            Self::Ignore => "ignore",
        }
    }

    pub fn label(&self) -> &'static str {
        match self {
            Self::Make(kind) => kind.label(),
            Self::Spring(_) => "Spring",
            Self::Gate(_) => "Gate",
            Self::Crumble(_) => "Crumbling",
            Self::Ice(_) => "Ice",
            Self::Belt(_) => "Belt",
            Self::Starts(_) => "Lift that waits",
            Self::Area(_) => "Area",
            Self::Shape(_) => "Shaped",
            Self::Link(_) => "Link",
            Self::Switch(..) => "Switch",
            Self::Item(_) => "Item",
            Self::Marker(_) => "Marker",
            Self::Ignore => "Ignored",
        }
    }

    /// Its key in files.
    pub fn key(&self) -> String {
        self.flag().replace('-', "_")
    }

    /// Its place in [`Self::ALL`].
    pub fn rank(&self) -> usize {
        Self::ALL.iter().position(|other| other.flag() == self.flag()).unwrap_or_default()
    }

    pub fn takes_value(&self) -> bool {
        !matches!(self, Self::Make(_) | Self::Ignore)
    }

    /// As it is written.
    pub fn value(&self) -> Option<String> {
        match self {
            Self::Make(_) | Self::Ignore => None,
            Self::Spring(velocity) => velocity.map(|Vec2 { x, y }| format!("{x},{y}")),
            Self::Gate(name) | Self::Area(name) => name.clone(),
            Self::Crumble(crumble) => crumble.map(|Crumble { after, back }| format!("{after},{back}")),
            Self::Ice(number) | Self::Belt(number) => number.map(|number| number.to_string()),
            Self::Shape(form) => form.map(|form| form.to_string()),
            Self::Link(ticks) => ticks.map(|ticks| ticks.to_string()),
            Self::Starts(starts) => starts.as_ref().map(write_starts),
            Self::Switch(gate, ticks) => write_switch(gate.as_deref(), *ticks),
            Self::Item(role) => role.as_ref().map(ItemRole::to_string),
            Self::Marker(marker_kind) => Some(marker_kind.label().replace(' ', "_")),
        }
    }

    /// The same effect with the value that `text` gives, or with none if that is empty.
    pub fn with_value(&self, text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(Self::ALL[self.rank()].clone());
        }
        let effect = match (self, &numbers::<f64>(text)[..], &numbers::<u32>(text)[..]) {
            (Self::Spring(_), &[speed], _) => Self::Spring(Some(Vec2::new(0.0, -speed.abs()))),
            (Self::Spring(_), &[x, y], _) => Self::Spring(Some(Vec2::new(x, y))),
            (Self::Spring(_), ..) => return Err("a spring takes its upward speed in px/s, or X,Y".into()),
            (Self::Gate(_), ..) => Self::Gate(Some(text.into())),
            (Self::Area(_), ..) => Self::Area(Some(text.into())),
            (Self::Crumble(_), _, &[after]) => Self::Crumble(Some(Crumble { after, back: 0 })),
            (Self::Crumble(_), _, &[after, back]) => Self::Crumble(Some(Crumble { after, back })),
            (Self::Crumble(_), ..) => {
                return Err("crumbling takes ticks until it is gone and back, as in 30,180".into());
            }
            (Self::Ice(_), &[grip], _) => Self::Ice(Some(grip)),
            (Self::Ice(_), ..) => return Err("ice takes its grip, as in 0.2".into()),
            (Self::Belt(_), &[speed], _) => Self::Belt(Some(speed)),
            (Self::Belt(_), ..) => return Err("a belt takes its speed in px/s, as in -60".into()),
            (Self::Shape(_), ..) => Self::Shape(Some(Form::parse(text)?)),
            (Self::Link(_), _, &[ticks]) => Self::Link(Some(ticks)),
            (Self::Link(_), ..) => return Err("a link takes its ticks, as in 30".into()),
            (Self::Starts(_), ..) => Self::Starts(Some(read_starts(text)?)),
            (Self::Switch(..), ..) => read_switch(text).map(|(gate, ticks)| Self::Switch(gate, ticks))?,
            (Self::Item(_), ..) => Self::Item(Some(ItemRole::parse(text)?)),
            (Self::Marker(_), ..) => {
                let names = MarkerKind::ALL.map(|marker_kind| marker_kind.label().replace(' ', "_"));
                let found =
                    names.iter().position(|name| name.eq_ignore_ascii_case(&text.replace([' ', '-'], "_")));
                let unknown = || unknown("marker", text, &names.each_ref().map(String::as_str));
                Self::Marker(MarkerKind::ALL[found.ok_or_else(unknown)?])
            }
            (Self::Make(_) | Self::Ignore, ..) => return Err(format!("{} takes no value", self.flag())),
        };
        effect.check().map(|()| effect)
    }

    /// Sets the property that it stands for, if it has a value.
    pub fn apply(&self, properties: &mut Properties) {
        match *self {
            Self::Spring(Some(velocity)) => properties.spring = Some(velocity),
            Self::Gate(Some(ref name)) => properties.gate = Some(name.clone().into()),
            Self::Crumble(Some(crumble)) => properties.crumble = Some(crumble),
            Self::Ice(Some(grip)) => properties.surface.grip = grip,
            Self::Belt(Some(speed)) => properties.surface.belt = speed + 0.0,
            _ => {}
        }
    }

    pub fn check(&self) -> Result<(), String> {
        let mut properties = Properties::default();
        self.apply(&mut properties);
        let gate = match self {
            Self::Switch(Some(name), _)
            | Self::Item(Some(ItemRole::Key(Some(name))))
            | Self::Starts(Some(Starts::Gate(name))) => Some(name),
            _ => properties.gate.as_ref().map(|used| &used.name),
        };
        if let Some(name) = gate {
            Gate { name: name.clone(), ..Gate::default() }.check()?;
        }
        match self {
            Self::Switch(_, Some(ticks)) if !(1..=MAX_PERIOD).contains(ticks) => Err(format!(
                "a switch opens its gate for from 1 to {MAX_PERIOD} ticks, or with none for good"
            )),
            Self::Link(Some(ticks)) if *ticks as usize > MAX_EDGE_TICKS => {
                Err(format!("a link lasts {MAX_EDGE_TICKS} ticks at most"))
            }
            _ => properties.check(),
        }
    }
}

impl Rule {
    pub fn make(kind: Kind, selector: Selector) -> Self {
        Self { effect: Effect::Make(kind), selector }
    }

    /// `text` is a selector, and for an effect that takes one, perhaps `@` and a value.
    pub fn parse(effect: &Effect, text: &str) -> Result<Self, String> {
        let (selector, value) =
            text.rsplit_once(BEFORE_VALUE).filter(|_| effect.takes_value()).unwrap_or((text, ""));
        Ok(Self { effect: effect.with_value(value)?, selector: selector.parse()? })
    }

    /// What [`Self::parse`] reads.
    pub fn text(&self) -> String {
        let selector = self.selector.to_string();
        match self.effect.value() {
            None if !(self.effect.takes_value() && selector.contains(BEFORE_VALUE)) => selector,
            value => format!("{selector}{BEFORE_VALUE}{}", value.unwrap_or_default()),
        }
    }

    /// The texts of those of `rules` that have the same flag as `effect`.
    pub fn texts(rules: &[Self], effect: &Effect) -> Vec<String> {
        rules.iter().filter(|rule| rule.effect.flag() == effect.flag()).map(Self::text).collect()
    }

    /// Writes all of `rules` as flags to paste into a shell.
    pub fn flags(rules: &[Self]) -> String {
        Vec::from_iter(rules.iter().map(Self::to_string)).join(" ")
    }

    /// The lowest version of a level that can hold it.
    pub(super) fn version(&self) -> u32 {
        match self.effect {
            Effect::Starts(_) | Effect::Switch(..) | Effect::Item(_) => 3,
            _ if self.effect.takes_value() || self.selector.names_tiles() => 2,
            _ => 1,
        }
    }
}

/// A rule is shown as a flag to paste into a shell.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&shell_flag(self.effect.flag(), &self.text()))
    }
}
