//! What a designer places in a level for a playtest, as plain data.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::sim::{Bounds, Vec2};

/// The most agents that a level may have.
const MAX_AGENTS: u32 = 10_000;
/// The most markers of each kind.
pub(crate) const MAX_MARKERS: usize = 1000;

/// Spawners, areas, points and objectives. Distances are in px, and times in ticks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
// A RON file may give this name, and the schema has it.
#[serde(rename = "Cast", default, deny_unknown_fields)]
pub(crate) struct PlaytestSetup {
    pub player: Player,
    pub spawners: Vec<Spawner>,
    pub islands: Vec<Island>,
    pub patrol_points: Vec<Vec2>,
    pub objectives: Vec<Objective>,
    pub crowds: Vec<Crowd>,
    pub teams: Vec<Team>,
    /// Where the squads' ball may appear.
    pub balls: Vec<Vec2>,
}

/// Declares settings, each with its default, its unit and its range.
macro_rules! settings {
    ($(#[$doc:meta])* $name:ident { $($(#[$attribute:meta])* $plain:ident: $kind:ty),*; $($key:ident: $type:ty = $default:expr, $unit:literal $range:expr;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct $name {
            $($(#[$attribute])* pub $plain: $kind,)*
            $(pub $key: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($plain: Default::default(),)* $($key: $default,)* }
            }
        }

        impl $name {
            fn split(&mut self) -> (($(&mut $kind,)*), Vec<Setting<'_>>) {
                let own = vec![$(Setting { key: stringify!($key), unit: $unit, range: $range, value: (&mut self.$key).into() }),*];
                (($(&mut self.$plain,)*), own)
            }
        }
    };
}

settings! {
    /// A blow. It lands once, `wind_up` ticks after it starts, on a foe within `range` in front.
    Attack { ;
        range: f64 = 14.0, "px" 0.0..=1e4;
        wind_up: u32 = 18, "ticks" 1.0..=3600.0;
        recovery: u32 = 24, "ticks" 0.0..=3600.0;
        damage: u32 = 1, "" 0.0..=1e6;
    }
}

settings! {
    /// The player, who has the level's first profile and starts at its start.
    Player { attack: Attack;
        health: u32 = 5, "" 1.0..=1e6;
        respawn: u32 = 120, "ticks" 0.0..=1e6;
    }
}

settings! {
    /// Each time that its `timer` runs out, puts a guard on a free island within `reach`, up to its `cap`.
    Spawner { at: Vec2, /** Empty for the level's first. */ profile: String, attack: Attack;
        timer: u32 = 180, "ticks" 1.0..=1e6;
        cap: u32 = 3, "guards" 1.0..=1000.0;
        reach: f64 = 2000.0, "px" 0.0..=1e7;
        health: u32 = 3, "" 1.0..=1e6;
    }
}

settings! {
    /// An area with its top left corner `at`. The nodes that it touches are an island.
    Island { at: Vec2;
        width: f64 = 192.0, "px" 1.0..=1e6;
        height: f64 = 96.0, "px" 1.0..=1e6;
    }
}

settings! {
    /// The player charges it by standing at it for `charge` ticks. After `hold` more, it captures its island.
    Objective { at: Vec2;
        charge: u32 = 90, "ticks" 1.0..=1e6;
        hold: u32 = 600, "ticks" 0.0..=1e6;
    }
}

settings! {
    /// A group that follows a leader. A vote goes to a member within `earshot`.
    Crowd { at: Vec2, /** Empty for the level's first. */ profile: String, attack: Attack;
        count: u32 = 12, "members" 1.0..=1e4;
        spread: f64 = 48.0, "px" 0.0..=1e4;
        kill_chance: f64 = 0.25, "" 0.0..=1.0;
        election: u32 = 120, "ticks" 1.0..=1e6;
        earshot: f64 = 96.0, "px" 0.0..=1e6;
        respawn: u32 = 360, "ticks" 0.0..=1e6;
    }
}

settings! {
    /// A squad, which starts `at` its goal and carries the ball back there.
    Team { at: Vec2, /** Empty for the level's first. */ profile: String, attack: Attack;
        count: u32 = 4, "members" 1.0..=100.0;
        health: u32 = 3, "" 1.0..=1e6;
        sight: f64 = 160.0, "px" 1.0..=1e6;
        respawn: u32 = 240, "ticks" 0.0..=1e6;
    }
}

/// A number that can be tuned.
#[cfg_attr(not(feature = "tools"), expect(dead_code, reason = "the window shows its unit"))]
pub(crate) struct Setting<'a> {
    pub key: &'static str,
    pub unit: &'static str,
    pub range: RangeInclusive<f64>,
    pub value: Number<'a>,
}

pub(crate) enum Number<'a> {
    Whole(&'a mut u32),
    Real(&'a mut f64),
}

impl<'a> From<&'a mut u32> for Number<'a> {
    fn from(value: &'a mut u32) -> Self {
        Self::Whole(value)
    }
}

impl<'a> From<&'a mut f64> for Number<'a> {
    fn from(value: &'a mut f64) -> Self {
        Self::Real(value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MarkerKind {
    Island,
    Spawner,
    PatrolPoint,
    Objective,
    Crowd,
    Team,
    Ball,
}

/// A marker, by its kind and its index among those.
pub(crate) type MarkerId = (MarkerKind, usize);

/// All that can be changed about a marker.
pub(crate) struct Marker<'a> {
    pub at: &'a mut Vec2,
    #[cfg_attr(not(feature = "tools"), expect(dead_code, reason = "the tools rename it"))]
    pub profile: Option<&'a mut String>,
    pub settings: Vec<Setting<'a>>,
}

impl MarkerKind {
    pub const ALL: [Self; 7] = [
        Self::Island,
        Self::Spawner,
        Self::PatrolPoint,
        Self::Objective,
        Self::Crowd,
        Self::Team,
        Self::Ball,
    ];

    pub fn label(self) -> &'static str {
        ["island", "spawner", "patrol point", "objective", "crowd", "team", "ball"][self as usize]
    }
}

/// Evaluates `$body` with `$list` as the markers of `$kind`.
macro_rules! with_list {
    ($setup:expr, $marker_kind:expr, $list:ident => $body:expr) => {
        with_list!($setup, $marker_kind, $list => $body; Island islands, Spawner spawners, PatrolPoint patrol_points,
            Objective objectives, Crowd crowds, Team teams, Ball balls)
    };
    ($setup:expr, $marker_kind:expr, $list:ident => $body:expr; $($variant:ident $field:ident),*) => {
        match $marker_kind {
            $(MarkerKind::$variant => {
                let PlaytestSetup { $field: $list, .. } = $setup;
                $body
            })*
        }
    };
}

#[cfg(feature = "tools")]
pub(super) use with_list;

impl PlaytestSetup {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    pub fn marker_ids(&self) -> impl Iterator<Item = MarkerId> + use<> {
        let counts = MarkerKind::ALL
            .map(|marker_kind| (marker_kind, with_list!(self, marker_kind, list => list.len())));
        counts.into_iter().flat_map(|(marker_kind, count)| (0..count).map(move |index| (marker_kind, index)))
    }

    /// Where the marker in `marker_id` is, which must exist.
    pub fn at(&self, (marker_kind, index): MarkerId) -> Vec2 {
        match marker_kind {
            MarkerKind::Island => self.islands[index].at,
            MarkerKind::Spawner => self.spawners[index].at,
            MarkerKind::PatrolPoint => self.patrol_points[index],
            MarkerKind::Objective => self.objectives[index].at,
            MarkerKind::Crowd => self.crowds[index].at,
            MarkerKind::Team => self.teams[index].at,
            MarkerKind::Ball => self.balls[index],
        }
    }

    pub fn marker(&mut self, (marker_kind, index): MarkerId) -> Option<Marker<'_>> {
        fn plain<'a>(((at,), settings): ((&'a mut Vec2,), Vec<Setting<'a>>)) -> Marker<'a> {
            Marker { at, profile: None, settings }
        }
        type Parts<'a> = (&'a mut Vec2, &'a mut String, &'a mut Attack);
        fn armed<'a>(((at, profile, attack), mut settings): (Parts<'a>, Vec<Setting<'a>>)) -> Marker<'a> {
            settings.extend(attack.split().1);
            Marker { at, profile: Some(profile), settings }
        }
        Some(match marker_kind {
            MarkerKind::Island => plain(self.islands.get_mut(index)?.split()),
            MarkerKind::Spawner => armed(self.spawners.get_mut(index)?.split()),
            MarkerKind::PatrolPoint => plain(((self.patrol_points.get_mut(index)?,), Vec::new())),
            MarkerKind::Objective => plain(self.objectives.get_mut(index)?.split()),
            MarkerKind::Crowd => armed(self.crowds.get_mut(index)?.split()),
            MarkerKind::Team => armed(self.teams.get_mut(index)?.split()),
            MarkerKind::Ball => plain(((self.balls.get_mut(index)?,), Vec::new())),
        })
    }

    pub fn player_settings(&mut self) -> Vec<Setting<'_>> {
        let ((attack,), own) = self.player.split();
        own.into_iter().chain(attack.split().1).collect()
    }

    pub fn add(&mut self, marker_kind: MarkerKind, at: Vec2) -> MarkerId {
        let index = with_list!(self, marker_kind, list => {
            list.push(Default::default());
            list.len() - 1
        });
        if let Some(marker) = self.marker((marker_kind, index)) {
            *marker.at = at;
        }
        (marker_kind, index)
    }

    /// Says what is out of range, and of which marker.
    pub fn check(&self) -> Result<(), (Option<MarkerId>, String)> {
        let check = |Setting { key, range, value, .. }: Setting| {
            let value = match value {
                Number::Whole(value) => f64::from(*value),
                Number::Real(value) => *value,
            };
            if range.contains(&value) {
                Ok(())
            } else {
                Err(format!("`{key}` is {value}, but must be from {} to {}", range.start(), range.end()))
            }
        };
        let mut copy = self.clone();
        copy.player_settings()
            .into_iter()
            .try_for_each(check)
            .map_err(|cause| (None, format!("the player: {cause}")))?;
        for marker_id @ (marker_kind, index) in self.marker_ids() {
            let fail = |cause| (Some(marker_id), format!("{} {}: {cause}", marker_kind.label(), index + 1));
            if index >= MAX_MARKERS {
                return Err(fail(format!("the limit is {MAX_MARKERS}")));
            }
            self.at(marker_id).check().map_err(fail)?;
            copy.marker(marker_id)
                .into_iter()
                .flat_map(|marker| marker.settings)
                .try_for_each(check)
                .map_err(fail)?;
        }
        let guards = self.spawners.iter().map(|spawner| spawner.cap);
        match guards
            .chain(self.crowds.iter().map(|crowd| crowd.count))
            .chain(self.teams.iter().map(|team| team.count))
            .sum()
        {
            0..=MAX_AGENTS => Ok(()),
            agents => Err((None, format!("there are {agents} agents, and the limit is {MAX_AGENTS}"))),
        }
    }
}

impl Island {
    pub fn bounds(&self) -> Bounds {
        Bounds::between(self.at, self.at + Vec2::new(self.width, self.height))
    }
}
