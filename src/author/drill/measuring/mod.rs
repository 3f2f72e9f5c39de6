//! Tries each ability of a body, and fits a profile to what it did.

mod abilities;
mod moves;

use super::controls::Controls;
use super::sites::Sites;
use crate::author::fit::{Doubt, Fit};
use crate::author::trace::{Takes, median};
use crate::formats::{Error, Purpose, Row};
use crate::nav::{Handling, Terrain};
use crate::sim::{Profile, Shape, Vec2};
use moves::{Jump, Trainee};

/// Measuring is this share of a drill.
const SHARE: f64 = 0.4;

/// So many of the jumps that the profile is furthest from are tried again, in other ways.
const WORST: usize = 4;

/// No further ability is tried after this many seconds.
const LAST_SECOND: f64 = 110.0;

/// A game's velocity that is not within these many times the true one is in another unit.
const VELOCITY: std::ops::Range<f64> = 0.2..5.0;

/// One that is off by this share on the run, and by half that in a jump, may be of another tick rate.
const OFF: f64 = 0.07;

/// `body` has the size, and nothing else that is known.
pub(super) async fn measure(controls: &mut Controls, shapes: &[Shape], body: &Profile) -> Result<Fit, Error> {
    let terrain = Terrain::new(shapes, body, controls.tick_rate());
    let sites = Sites::new(&terrain, controls.home);
    let mut trainee = Trainee::meet(controls, &terrain, &sites).await?;
    trainee.run().await;
    let doubt = judge_velocity(trainee.controls.velocity_factors())?;
    let mut fit = train(&mut trainee, shapes).await?;
    fit.doubts.extend(doubt);
    Ok(fit)
}

fn judge_velocity([across, up]: [f64; 2]) -> Result<Option<Doubt>, Error> {
    // A body that has not run at all is for the fit to speak of.
    let is_wrong = |(_, factor): &(&str, f64)| !(factor.is_nan() || VELOCITY.contains(factor));
    if let Some((axis, factor)) = [("x", across), ("y", up)].into_iter().find(is_wrong) {
        return Err(Error::new(format!(
            "the drill cannot measure the controller: the velocity that the game gives for {axis} is {factor:.2} times that of \
             the body's moves. It has to be in px/s, with y down"
        )));
    }
    let is_off = (across - 1.0).abs() > OFF && (up - 1.0) * (across - 1.0).signum() > OFF / 2.0;
    Ok(is_off.then_some(Doubt::Velocity(across)))
}

async fn train(trainee: &mut Trainee<'_>, shapes: &[Shape]) -> Result<Fit, Error> {
    let mut jumps: Vec<(usize, Jump)> = Vec::new();
    for (index, jump) in Jump::course().enumerate() {
        trainee.controls.show_progress(SHARE * (0.15 + 0.03 * index as f64));
        jumps.push((trainee.jump(jump).await, jump));
    }
    for (index, ability) in abilities::ALL.into_iter().enumerate() {
        trainee.controls.show_progress(SHARE * (0.65 + 0.025 * index as f64));
        if trainee.controls.seconds() < LAST_SECOND {
            trainee.try_out(ability).await;
        }
    }

    let first = fit(trainee, shapes).await?;
    let of_course = |&(line, _): &(usize, f64)| {
        let index = jumps.iter().position(|&(last_line, _)| line <= last_line)?;
        Some(jumps[index].1)
    };
    let poor = first.strays.iter().filter(|&&(_, px)| px > trainee.sites.handling.hover);
    let worst = Vec::from_iter(poor.filter_map(of_course).take(WORST));
    if worst.is_empty() || trainee.controls.seconds() > LAST_SECOND {
        return Ok(first);
    }
    for jump in worst.into_iter().flat_map(Jump::variations) {
        trainee.jump(jump).await;
    }
    fit(trainee, shapes).await
}

async fn fit(trainee: &mut Trainee<'_>, shapes: &[Shape]) -> Result<Fit, Error> {
    trainee.rest().await;
    let takes = trainee.controls.line.with_rows(|rows| measured_takes(rows, trainee.terrain));
    let fit = Fit::new(shapes, trainee.terrain, &takes).await;
    fit.map_err(|error| Error::new(format!("the drill's trace {error}")))
}

/// The takes in which a drill measured the body. They are moved by however far it hovers above the ground.
pub(crate) fn measured_takes(rows: &[Row], terrain: &Terrain) -> Takes {
    let (rows, reach) =
        (rows.iter().filter(|row| row.purpose == Some(Purpose::Measuring)), Handling::new(terrain).reach);
    let gap = |row: &Row| Some(terrain.node_near(row.feet, reach)?.height_at(row.feet.x) - row.feet.y);
    let hover =
        Vec2::new(0.0, median(rows.clone().filter(|row| row.on_ground).filter_map(gap)).unwrap_or(0.0));
    Takes::new(rows.map(|row| Row { feet: row.feet + hover, ..*row }), terrain)
}
