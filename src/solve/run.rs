//! Turns a chain of moves into the buttons of one player, from the level's start.
//!
//! A move was found from rest in an exact column, and a real player gets there only nearly. So each is tried until it works.

use std::ops::Range;

use super::easiest::Ratings;
use super::holding::{Outcome, Site};
use super::player::{Game, Player, Taken};
use super::script::{Script, play_until, walk_to};
use super::search::{Effort, Search};
use super::states::{States, Step};
use crate::nav::MAX_EDGE_TICKS;
use crate::sim::{Input, Runs, Side, Vec2};

/// From how many slightly different stops a move is tried.
const STOPS: usize = 12;

/// Buttons from the level's start, and what they did when they were played again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub inputs: Runs,
    /// The feet at the start, and after each tick.
    pub path: Vec<Vec2>,
    pub taken: Taken,
    pub has_finished: bool,
}

impl Run {
    pub fn new(game: &Game, inputs: Vec<Input>) -> Option<Self> {
        let (mut player, mut taken) = (game.start()?, Taken::default());
        let mut path = vec![player.body.position];
        for &input in &inputs {
            let mut marks = Vec::new();
            player.step(game, input, |mark| marks.push(mark));
            taken.add(&game.level, marks);
            path.push(player.body.position);
        }
        Some(Self { inputs: inputs.into(), path, taken, has_finished: player.inventory.has_finished })
    }

    pub fn end(&self) -> Vec2 {
        self.path.last().copied().unwrap_or_default()
    }
}

/// The run that makes `steps` and comes to rest, with the ticks of each step. A step that no player could be brought to
/// make is given up, and then there is none.
pub(super) fn perform(
    states: &mut States,
    ratings: &Ratings,
    steps: &[Step],
) -> Option<(Run, Vec<Range<usize>>)> {
    let (game, mut inputs, mut spans) = (states.game, Vec::new(), Vec::new());
    let mut player = game.start()?;
    for step in steps {
        let rated = ratings.of(step).map(|rating| &rating.script);
        let site = states.site(step.from);
        let scripts = || rated.into_iter().chain(&step.taken().scripts);
        let made = scripts()
            .find_map(|script| by_script(site, &player, step, script))
            .or_else(|| by_search(states, &player, step));
        let Some((approach, made)) = made else {
            states.give_up(step);
            return None;
        };
        for &input in approach.iter().chain(&made) {
            player.step(game, input, |_| {});
        }
        inputs.extend(approach);
        spans.push(inputs.len()..inputs.len() + made.len());
        inputs.extend(made);
    }
    if let Some(end) = steps.last().and_then(|last| states.successor(last.from, &last.taken().outcome)) {
        let site = states.site(end);
        let middle = site.floor().map_or(0.0, |floor| floor.node.bounds().centre().x);
        let x = player.body.position.x;
        let near = site.terrain().profile().width;
        inputs.extend(walk_to(site, &mut player, middle.clamp(x - near, x + near)));
    }
    if !player.is_over() {
        inputs.extend(std::iter::repeat_n(Input::NONE, ticks_to_settle(&player) as usize));
    }
    Some((Run::new(game, inputs)?, spans))
}

/// In how many ticks every countdown has run out, and all that is crumbling has gone or come back.
fn ticks_to_settle(Player { level, .. }: &Player) -> u64 {
    let gates = level.open.iter().filter_map(|gate| level.shuts_in(gate));
    gates
        .chain(level.crumbling.iter().map(|it| it.back.unwrap_or(it.gone).saturating_sub(level.clock)))
        .max()
        .unwrap_or(0)
}

/// The buttons that bring `player` to the start of `script`, and those of the move.
fn by_script(site: Site, player: &Player, step: &Step, script: &Script) -> Option<(Vec<Input>, Vec<Input>)> {
    let attempt = |player: &Player, inputs: &[Input]| {
        play_until(site.game, &mut player.clone(), inputs, |player| {
            site.has_come_to(player, &step.taken().outcome)
        })
    };
    let Some(floor) = site.floor() else { return Some((Vec::new(), attempt(player, &script.inputs)?)) };
    if let Some((approach, player, run_up)) =
        running_in(site, player, script).filter(|_| step.survey.cycle == 1)
        && let Some(made) = (0..=run_up).rev().find_map(|spared| attempt(&player, &script.inputs[spared..]))
    {
        return Some((approach, made));
    }
    let stride = site.terrain().gait_on(&floor.node).stride();
    (0..STOPS).find_map(|stop| {
        let (mut player, mut approach) = (player.clone(), Vec::new());
        if stop > 0 {
            // Coming from another distance, it stops a little differently.
            let side = Side::BOTH[stop % 2].sign();
            approach = walk_to(site, &mut player, script.from + side * stride * (0.4 + 0.37 * stop as f64));
        }
        approach.extend(walk_to(site, &mut player, script.from));
        let longest = u64::from(step.survey.cycle - 1) + if stop < 2 { ticks_to_settle(&player) } else { 0 };
        for _ in 0..=longest {
            if let Some(made) = attempt(&player, &script.inputs) {
                return Some((approach, made));
            }
            player.step(site.game, Input::NONE, |_| {});
            approach.push(Input::NONE);
        }
        None
    })
}

/// Runs up to the start of `script` with no stop, if it begins by running on that way. It returns the buttons, the player,
/// and how many ticks that first run of the script has.
fn running_in(site: Site, player: &Player, script: &Script) -> Option<(Vec<Input>, Player, usize)> {
    let (node, first) = (&site.floor()?.node, *script.inputs.first()?);
    let side = first.side().filter(|&side| first == Input::toward(Some(side)))?;
    let (mut player, mut approach) = (player.clone(), Vec::new());
    let is_short = |player: &Player| {
        (script.from - site.terrain().pace_on(node, &player.body, player.level.time()).x) * side.sign() > 0.0
    };
    while is_short(&player) {
        let before = player.body.position;
        player.step(site.game, first, |_| {});
        approach.push(first);
        if player.floor().is_none_or(|floor| floor.id != site.floor_id)
            || (player.body.position == before && approach.len() > 1)
            || approach.len() > MAX_EDGE_TICKS
        {
            return None;
        }
    }
    Some((
        approach,
        player,
        script.inputs.iter().take_while(|&&input| input == first).count().min(script.inputs.len() - 1),
    ))
}

/// Searches for the outcome of `step` from where `player` really is.
fn by_search(states: &States, player: &Player, step: &Step) -> Option<(Vec<Input>, Vec<Input>)> {
    let (site, outcome) = (states.site(step.from), &step.taken().outcome);
    [Effort::Quick, Effort::Fine].into_iter().find_map(|effort| {
        let is_wanted = |found: &Outcome| found == outcome;
        let mut search = Search::new(site, Some(player), effort, states.cancelled);
        search.is_enough = &is_wanted;
        search.run(step.taken().scripts.clone());
        let found = search.moves().into_iter().find(|found| found.outcome == *outcome)?;
        let works = |script: &Script| {
            play_until(site.game, &mut player.clone(), &script.inputs, |it| site.has_come_to(it, outcome))
        };
        Some((Vec::new(), found.scripts.iter().find_map(works)?))
    })
}
