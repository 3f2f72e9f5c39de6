//! How the player runs, jumps and falls, as far as its script says so plainly.

use super::entry::Entry;
use super::gdscript::identifiers;
use super::project::{Project, SETTINGS};
use super::script::{self, Number, Script, Statement, file_name};
use crate::import::files::Files;
use crate::import::movement::{Jump, Movement, Sourced};
use crate::import::vocabulary::mentions;
use crate::sim::FirstTick;

/// Godot's, unless the project sets another.
const USUAL_TICK_RATE: u32 = 60;
/// The names of a top running speed, in lower case and without underscores, from the surest.
const RUN_SPEEDS: &str = "maxrunspeed runmaxspeed runspeed maxwalkspeed walkmaxspeed walkmaxvelocity maxspeed \
    maxmovespeed movespeed movementspeed walkspeed playerspeed speed speed.x";
/// Words for other jumps than the full one from the ground.
const OTHER_JUMPS: &str =
    "wall double second air min short cut release death hurt water swim spring bounce super dash";
/// Words for other gravity than that of an ordinary jump.
const OTHER_GRAVITIES: &str = "wall slide water swim glide ladder dash fast slow low apex dead death";
/// What Godot 4's bodies call the project's gravity, and a name to evaluate it by.
const ENGINE_GRAVITY: [&str; 2] = ["get_gravity()", "project_gravity"];

/// `player` is the player's body, if one was found.
pub(super) fn read(
    player: Option<&Entry>,
    project: &Project,
    is_godot_4: bool,
    files: &mut Files,
) -> Movement {
    let tick_rate = project.tick_rate().filter(|&rate| rate > 0).unwrap_or(USUAL_TICK_RATE);
    let of_project = project.gravity(is_godot_4).map(|value| Number { value, file: SETTINGS.into() });
    let mut script =
        player.map(|player| script_of(player, project, of_project.as_ref(), files)).unwrap_or_default();
    for name in [ENGINE_GRAVITY[1].into(), format!("{}.y", ENGINE_GRAVITY[1])] {
        script.numbers.extend(of_project.clone().map(|number| (name, number)));
    }
    let statements = script.statements();
    let of_project = of_project.map(|number| Sourced { value: number.value, source: number.file });
    let pulls = Vec::from_iter((0..statements.len()).filter(|&index| is_pull(statements[index].text)));
    let pull = pulls.iter().copied().find(|&index| acts_on(&statements[index]) == Pulled::Rising);
    let adds_to_rise = |&index: &usize| {
        let head = head(&statements[index]);
        Some(index) != pull && head.starts_with("if ") && head.contains(".y <") && !head.contains(" and ")
    };
    let of_script = match pull {
        // A rising body is pulled twice, so neither gravity is the jump's.
        _ if pulls.iter().any(adds_to_rise) => None,
        // A rigid body asks the engine for its gravity, which it may scale.
        Some(index) if statements[index].text.contains("get_total_gravity()") => {
            let scale = player.and_then(|player| player.number("gravity_scale", 1.0).ok());
            of_project.clone().zip(scale).map(|(own, scale)| Sourced { value: own.value * scale, ..own })
        }
        Some(index) => gravity(&script, statements[index].text, tick_rate),
        // The script has a gravity of its own, and which one is not plain.
        None if !pulls.is_empty() || statements.iter().any(|it| it.text.contains("velocity.y +=")) => None,
        None => named(&script, "gravity").map(|name| sourced(&script, name)).or(of_project.clone()),
    };
    // A jump's speed says nothing of its height without the gravity that goes with it.
    let jump = of_script.as_ref().and(jump(&script, &statements)).map(|(index, speed)| {
        let first_tick = pull.map_or(FirstTick::NoGravity, |pull| first_tick(&statements, index, pull));
        Jump { speed, first_tick, tick_rate }
    });
    let falling = pulls.iter().map(|&index| &statements[index]).find(|pull| acts_on(pull) == Pulled::Falling);
    let fall_gravity = pull.zip(falling).and_then(|(rising, falling)| {
        let (usual, own) = (of_script.as_ref()?.value, gravity(&script, falling.text, tick_rate)?);
        let heads = [head(&statements[rising]), head(falling)];
        let is_instead = heads.iter().any(|head| head.starts_with("el") || head.contains(".y <"));
        Some(Sourced { value: if is_instead { own.value } else { usual + own.value }, ..own })
    });
    Movement {
        run_speed: run_speed(&script, &statements),
        jump,
        gravity: of_script.or(of_project),
        fall_gravity,
    }
}

/// With the values that the scene gives its exported variables. A script that cannot be read says nothing.
fn script_of(player: &Entry, project: &Project, gravity: Option<&Number>, files: &mut Files) -> Script {
    let preset = |name: &str, expression: &str| {
        let (key, part) = name.split_once('.').unwrap_or((name, ""));
        let Some(set) = player.get(key) else {
            return gravity
                .filter(|_| expression.contains("2d/default_gravity\"") && !expression.contains('*'))
                .cloned();
        };
        let of_vector = set.value.vector().map(|vector| if part == "x" { vector.x } else { vector.y });
        Some(Number { value: of_vector.or(set.value.number())?, file: file_name(&set.file.path) })
    };
    let mut script = Script::default();
    for (path, text) in script::sources(player, project, files).iter().rev() {
        script.add(&file_name(path), &text.replace(ENGINE_GRAVITY[0], ENGINE_GRAVITY[1]), preset);
    }
    script
}

/// The name of the number above 0 that is `wanted`, but for letter case and underscores.
fn named<'a>(script: &'a Script, wanted: &str) -> Option<&'a str> {
    let found = script
        .numbers
        .iter()
        .find(|(name, number)| name.replace('_', "").eq_ignore_ascii_case(wanted) && number.value > 0.0);
    found.map(|(name, _)| name.as_str())
}

fn sourced(script: &Script, name: &str) -> Sourced {
    let Number { value, file } = &script.numbers[name];
    Sourced {
        value: *value,
        source: if file == SETTINGS { file.clone() } else { format!("{name} in {file}") },
    }
}

/// The products in a statement: what lies between its commas, brackets, sums and assignments.
fn terms(statement: &str) -> impl Iterator<Item = &str> {
    statement.split([',', '(', ')', '+', '=', ':'])
}

fn run_speed(script: &Script, statements: &[Statement]) -> Option<Sourced> {
    let name = RUN_SPEEDS.split(' ').find_map(|wanted| named(script, wanted))?;
    // What is multiplied by the tick's length, or added to the velocity, is an acceleration or in other units.
    let is_scaled = |statement: &Statement| {
        let mut uses = terms(statement.text).filter(|term| identifiers(term).any(|own| own == name));
        uses.any(|term| mentions(term, "delta") || statement.text.contains(".x +="))
    };
    (!statements.iter().any(is_scaled)).then(|| sourced(script, name))
}

/// Whether a statement applies gravity to a velocity.
fn is_pull(statement: &str) -> bool {
    statement.split_once('=').is_some_and(|(left, right)| {
        let is_velocity = left.contains(".y") || left.ends_with('+');
        is_velocity && mentions(right, "gravity") && !mentions(right, "jump") && !left.ends_with(['<', '>'])
    })
}

/// The body that a statement applies gravity to.
#[derive(PartialEq, Eq)]
enum Pulled {
    /// Any in the air, or one on its way up.
    Rising,
    Falling,
    /// One on a wall, in water or the like.
    Other,
}

/// The `if`, `elif` or `else` that a statement is directly in; empty if there is none.
fn head<'a>(statement: &Statement<'a>) -> &'a str {
    let is_branch = |line: &&str| ["if ", "elif ", "else"].iter().any(|word| line.starts_with(word));
    statement.conditions.iter().copied().rfind(is_branch).unwrap_or_default()
}

/// By the names in `pull`, and by the condition that it is under.
fn acts_on(pull: &Statement) -> Pulled {
    let head =
        Some(head(pull)).filter(|head| !head.contains("not ") && !head.contains('!')).unwrap_or_default();
    let names = Vec::from_iter(identifiers(pull.text).filter(|name| mentions(name, "gravity"))).join(" ");
    if mentions(&names, OTHER_GRAVITIES) || mentions(head, OTHER_GRAVITIES) || head.contains("down\"") {
        Pulled::Other
    } else if mentions(&names, "fall down")
        || [".y>0", ".y>=0"].iter().any(|test| head.replace(' ', "").contains(test))
    {
        Pulled::Falling
    } else {
        Pulled::Rising
    }
}

/// From the statement `pull`. What it adds without `delta` is added on each tick.
fn gravity(script: &Script, pull: &str, tick_rate: u32) -> Option<Sourced> {
    let term = terms(pull).find(|term| mentions(term, "gravity"))?;
    let name =
        identifiers(term).find(|name| mentions(name, "gravity") && script.numbers.contains_key(*name))?;
    let factors = Vec::from_iter(term.split('*').filter(|factor| !mentions(factor, "delta")));
    let ticks = if mentions(pull, "delta step") { 1 } else { tick_rate };
    let value = script.product(&factors.join("*")).filter(|&value| value > 0.0)? * f64::from(ticks);
    Some(Sourced { value, ..sourced(script, name) })
}

/// The place in `statements` of the jump, and its speed. One that takes a share of a speed is more likely a jump cut short.
fn jump(script: &Script, statements: &[Statement]) -> Option<(usize, Sourced)> {
    let jumps =
        statements.iter().enumerate().filter_map(|(index, it)| Some((index, jump_speed(script, it.text)?)));
    jumps.min_by_key(|&(index, _)| statements[index].text.contains(['*', '/']))
}

/// The upward speed that a statement gives, if it is one like `velocity.y = JUMP_VELOCITY`.
fn jump_speed(script: &Script, statement: &str) -> Option<Sourced> {
    let (left, right) = statement.rsplit_once('=')?;
    let is_jump =
        |name: &&str| (mentions(name, "jump") || *name == "speed.y") && !mentions(name, OTHER_JUMPS);
    let name = identifiers(right).filter(is_jump).find(|name| script.numbers.contains_key(*name))?;
    let factors = Vec::from_iter(right.split('*').filter(|factor| !mentions(factor, "direction")));
    let value = script.product(&factors.join("*"))?.abs();
    let sets_velocity = left.trim_end_matches([' ', '-', '+']).ends_with(".y");
    (sets_velocity && value > 0.0).then(|| Sourced { value, ..sourced(script, name) })
}

/// Gravity slows a jump's first tick if it comes between the jump and the move, and does not wait for the body to
/// leave the floor. `jump` and `pull` are places in `statements`.
fn first_tick(statements: &[Statement], jump: usize, pull: usize) -> FirstTick {
    let onward = (jump..statements.len()).chain(0..jump);
    let is_move = |index: usize| statements[index].text.contains("move_and_");
    // The engine moves a rigid body after its script has run.
    let is_before_move = match (0..statements.len()).any(is_move) {
        true => onward.take_while(|&index| !is_move(index)).any(|index| index == pull),
        false => jump < pull,
    };
    let waits =
        statements[pull].conditions.iter().any(|it| it.contains("is_on_floor") || it.starts_with("else"));
    if is_before_move && !waits { FirstTick::Gravity } else { FirstTick::NoGravity }
}
