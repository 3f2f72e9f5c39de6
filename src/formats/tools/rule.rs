//! What an import makes of the things that a selector picks.

use std::fmt;

use crate::behaviour::MarkerKind;
use crate::formats::text::unknown;
use crate::formats::{Selector, shell_flag};
use crate::nav::MAX_EDGE_TICKS;
use crate::sim::{Crumble, Gate, Kind, Properties, Vec2};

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
    /// An area, with its name.
    Area(Option<String>),
    /// Gives an outline to a tile that has none of its own.
    Shape(Option<Form>),
    /// A link, with its ticks.
    Link(Option<u32>),
    Marker(MarkerKind),
    Ignore,
}

/// The part of a tile that is filled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// A floor that goes up from the bottom, to these shares of its height at the left and at the right.
    Floor(f64, f64),
    TopHalf,
    LeftHalf,
    RightHalf,
}

impl Form {
    pub const NAMED: [(&str, Self); 6] = [
        ("up", Self::Floor(0.0, 1.0)),
        ("down", Self::Floor(1.0, 0.0)),
        ("bottom", Self::Floor(0.5, 0.5)),
        ("top", Self::TopHalf),
        ("left", Self::LeftHalf),
        ("right", Self::RightHalf),
    ];

    fn parse(text: &str) -> Result<Self, String> {
        if let Some((_, form)) = Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Ok(*form);
        }
        let is_share = |height: f64| (0.0..=1.0).contains(&height);
        match numbers(text)[..] {
            [left, right] if is_share(left) && is_share(right) && left + right > 0.0 => {
                Ok(Self::Floor(left, right))
            }
            _ => Err(
                "a shape is up, down, top, bottom, left or right, or two heights from 0 to 1, as in 0,0.5"
                    .into(),
            ),
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (Self::NAMED.iter().find(|(_, form)| form == self), self) {
            (None, Self::Floor(left, right)) => write!(f, "{left},{right}"),
            (named, _) => f.write_str(named.map_or("", |(name, _)| name)),
        }
    }
}

/// The numbers between commas; none unless all are numbers.
fn numbers<T: std::str::FromStr>(text: &str) -> Vec<T> {
    text.split(',').map(|part| part.trim().parse().ok()).collect::<Option<_>>().unwrap_or_default()
}

impl Effect {
    /// The effects, each with no value, in the order in which rules are kept.
    pub const ALL: [Self; 14] = [
        Self::Make(Kind::Solid),
        Self::Make(Kind::OneWay),
        Self::Make(Kind::Ladder),
        Self::Make(Kind::Hazard),
        Self::Spring(None),
        Self::Gate(None),
        Self::Crumble(None),
        Self::Ice(None),
        Self::Belt(None),
        Self::Area(None),
        Self::Shape(None),
        Self::Link(None),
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
            Self::Area(_) | Self::Make(Kind::Area) => "area",
            Self::Shape(_) => "shape",
            Self::Link(_) => "link",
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
            Self::Area(_) => "Area",
            Self::Shape(_) => "Shaped",
            Self::Link(_) => "Link",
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
        if let Some(used) = &properties.gate {
            Gate { name: used.name.clone(), ..Gate::default() }.check()?;
        }
        match self {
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
        if self.effect.takes_value() || self.selector.names_tiles() { 2 } else { 1 }
    }
}

/// A rule is shown as a flag to paste into a shell.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&shell_flag(self.effect.flag(), &self.text()))
    }
}
