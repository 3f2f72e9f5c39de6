//! The flags of `hopgraph import` that each give a rule.

use crate::behaviour::MarkerKind;
use crate::formats::{Effect, Rule};
use crate::sim::Kind;

#[derive(Debug, clap::Args)]
pub(super) struct RuleFlags {
    /// What stops a body from every side
    #[arg(long, value_name = "SEL", value_parser = reader(Effect::Make(Kind::Solid)))]
    solid: Vec<Rule>,
    /// What carries it from above only
    #[arg(long, value_name = "SEL", value_parser = reader(Effect::Make(Kind::OneWay)))]
    one_way: Vec<Rule>,
    /// What it climbs
    #[arg(long, value_name = "SEL", value_parser = reader(Effect::Make(Kind::Ladder)))]
    ladder: Vec<Rule>,
    /// What kills it
    #[arg(long, value_name = "SEL", value_parser = reader(Effect::Make(Kind::Hazard)))]
    hazard: Vec<Rule>,
    /// What throws it up, at this speed in px/s or with the velocity X,Y
    #[arg(long, value_name = "SEL[@SPEED]", value_parser = reader(Effect::Spring(None)))]
    spring: Vec<Rule>,
    /// What is there while a gate of this name is shut
    #[arg(long, value_name = "SEL[@NAME]", value_parser = reader(Effect::Gate(None)))]
    gate: Vec<Rule>,
    /// What gives way this many ticks after it is stood on, and comes back
    #[arg(long, value_name = "SEL[@AFTER,BACK]", value_parser = reader(Effect::Crumble(None)))]
    crumble: Vec<Rule>,
    /// What it slides on
    #[arg(long, value_name = "SEL[@GRIP]", value_parser = reader(Effect::Ice(None)))]
    ice: Vec<Rule>,
    /// What carries it along, at this speed in px/s
    #[arg(long, value_name = "SEL[@SPEED]", value_parser = reader(Effect::Belt(None)))]
    belt: Vec<Rule>,
    /// Movers that wait: ridden, or gate:NAME to run while that gate is open
    #[arg(long, value_name = "SEL[@START]", value_parser = reader(Effect::Starts(None)))]
    starts: Vec<Rule>,
    /// Water or a no-go zone, which profiles know by this name
    #[arg(long, value_name = "SEL[@NAME]", value_parser = reader(Effect::Area(None)))]
    area: Vec<Rule>,
    /// Tiles that are no whole box: up, down, top, bottom, left, right, or the heights LEFT,RIGHT
    #[arg(long, value_name = "SEL[@SHAPE]", value_parser = reader(Effect::Shape(None)))]
    shape: Vec<Rule>,
    /// Objects that take it to what they point at
    #[arg(long, value_name = "SEL[@TICKS]", value_parser = reader(Effect::Link(None)))]
    link: Vec<Rule>,
    /// Levers and plates that open a gate, for good or for some ticks
    #[arg(long, value_name = "SEL[@GATE:TICKS]", value_parser = reader(Effect::Switch(None, None)))]
    switch: Vec<Rule>,
    /// What the player takes: coin, exit, key, key:GATE, or what it grants, as in air_jumps=1
    #[arg(long, value_name = "SEL[@WHAT]", value_parser = reader(Effect::Item(None)))]
    item: Vec<Rule>,
    /// Objects for a playtest: spawner, island, patrol_point, objective, crowd, team or ball
    #[arg(long, value_name = "SEL[@SORT]", value_parser = reader(Effect::Marker(MarkerKind::Spawner)))]
    marker: Vec<Rule>,
    /// What is left out, whatever other rules say
    #[arg(long, value_name = "SEL", value_parser = reader(Effect::Ignore))]
    ignore: Vec<Rule>,
}

fn reader(effect: Effect) -> impl Fn(&str) -> Result<Rule, String> + Clone {
    move |text| Rule::parse(&effect, text)
}

impl RuleFlags {
    pub fn all(&self) -> Vec<Rule> {
        let Self {
            solid,
            one_way,
            ladder,
            hazard,
            spring,
            gate,
            crumble,
            ice,
            belt,
            starts,
            area,
            shape,
            link,
            switch,
            item,
            marker,
            ignore,
        } = self;
        [
            solid, one_way, ladder, hazard, spring, gate, crumble, ice, belt, starts, area, shape, link,
            switch, item, marker, ignore,
        ]
        .into_iter()
        .flatten()
        .cloned()
        .collect()
    }
}
