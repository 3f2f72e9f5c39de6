//! What is done to one level of a game: finding its status, and each chore.

use std::path::Path;
use std::sync::atomic::Ordering;

use super::painter::image_of;
use crate::author::{Bake, Progress, ProvenGraph, Reach, Trips};
use crate::document::sign_off::{Finding, findings_by_number, verdict};
use crate::document::{
    Document, Edit, Link, NotSaved, Request, Retyped, SharedProfiles, Staleness, counted, export, export_of,
    level_of_former_name, profiles_lost, real, resolve, sentence,
};
use crate::draw::{Ink, thumbnail};
use crate::editor::state::game::{Chore, Status, Toll};
use crate::formats::{Error, Level};
use crate::sim::Vec2;
use crate::solve::{self, solve};

/// The largest picture of a level, in pixels.
const THUMBNAIL: Vec2 = Vec2::new(144.0, 80.0);

/// How many followers a check sends between random places, for each profile.
const TRIPS: usize = 100;

/// How `document` stands once it has the `shared` profiles. Edges that `earlier` graphs have proven are not replayed.
pub(super) fn status(
    document: &Document,
    shared: &SharedProfiles,
    earlier: &[ProvenGraph],
) -> Result<Status, Error> {
    let (saved, document) = (document.with_saved_profiles()?, document.with_profiles(shared)?);
    let level = document.level();
    let prove =
        |(index, profile)| ProvenGraph::new(level, profile, document.recordings(), earlier.get(index));
    let proven_graphs = Vec::from_iter(level.profiles().enumerate().map(prove));
    let mut tolls = Vec::new();
    for (index, entry) in level.profiles.iter().enumerate().filter(|(_, entry)| entry.file.is_some()) {
        let (now, old) = (&proven_graphs[index], &saved.level().profiles[index].profile);
        let before =
            (*old != entry.profile).then(|| ProvenGraph::new(saved.level(), old, saved.recordings(), None));
        let reached = reached_count(level, before.as_ref().unwrap_or(now));
        let lost = reached.saturating_sub(reached_count(level, now));
        tolls.push(Toll { profile: entry.profile.name.clone(), broken: now.broken_count(), reached, lost });
    }
    let (nodes, edges) =
        (proven_graphs[0].graph.nodes().len(), proven_graphs.iter().map(|it| it.edges.len()).sum());
    let picture = thumbnail(&level.shapes, level.extent(), THUMBNAIL)
        .filter(|_| !level.shapes.is_empty())
        .map(|it| image_of(&it));
    Ok(Status {
        faults: faults(&document, &proven_graphs),
        size: format!("{}, {}", counted(nodes, "node"), counted(edges, "edge")),
        tolls,
        map: level.source.as_ref().map(|source| real(&resolve(document.folder(), &source.path))),
        picture: picture.unwrap_or_default(),
        ..Status::default()
    })
}

fn reached_count(level: &Level, proven_graph: &ProvenGraph) -> usize {
    proven_graph.reached(level).into_iter().filter(|&is_reached| is_reached).count()
}

/// What fails `hopgraph check` is red, and what that only tells of is orange.
fn faults(document: &Document, proven_graphs: &[ProvenGraph]) -> Vec<(String, Ink)> {
    let level = document.level();
    let walkers = || proven_graphs.iter().filter(|it| !it.graph.profile().flies());
    let reaches = Vec::from_iter(walkers().map(|it| (it.name(), Reach::new(level, it))));
    let worst = |thing: &str, count: fn(&Reach) -> usize| {
        let (name, reach) = reaches.iter().rev().max_by_key(|(_, reach)| count(reach))?;
        let whose = if reaches.len() > 1 { format!(" for {name}") } else { String::new() };
        (count(reach) > 0).then(|| counted(count(reach), thing) + &whose)
    };
    let some = |count: usize, thing: &str| (count > 0).then(|| counted(count, thing));
    let is_unbaked =
        |it: &ProvenGraph| it.edges.is_empty() && !document.is_baked(it) && it.graph.nodes().len() > 1;
    let is_stale = |it| document.suspect_bake(it).is_some_and(|stale| stale.cause != Staleness::Unrecorded);
    let misplaced = level.playtest.problems(&ProvenGraph::graphs(proven_graphs)).len()
        + ProvenGraph::unusable_links(level, proven_graphs).len();
    let lacks_edges = !document.without_their_edges(proven_graphs).is_empty();
    let has_clashes = !document.clashes().is_empty();
    let has_map = level.source.iter().all(|source| resolve(document.folder(), &source.path).exists());
    let errors = [
        document.damage().map(ToString::to_string),
        some(proven_graphs.iter().map(ProvenGraph::broken_count).sum(), "broken edge"),
        Link::change_since_import(document)
            .map(|_| if has_map { "its map has changed" } else { "its map is gone" }.into()),
        lacks_edges.then(|| "a profile would ship with no edges".into()),
        has_clashes.then(|| "edges that share an id".into()),
        (misplaced > 0).then(|| format!("{misplaced} out of place")),
    ];
    let has_hidden_work = !has_clashes && !document.hidden_work(&[]).is_empty();
    let warnings = match walkers().any(is_unbaked) {
        true => vec![Some("not baked".into())],
        false => vec![
            worst("unreachable node", |reach| reach.unreachable.len()),
            worst("trap", |reach| reach.traps.len()),
            has_hidden_work.then(|| "edges that are not in use".into()),
            walkers().any(is_stale).then(|| "bake out of date".into()),
        ],
    };
    let inked =
        |faults: Vec<Option<String>>, ink| faults.into_iter().flatten().map(move |fault| (fault, ink));
    inked(errors.into(), Ink::Broken).chain(inked(warnings, Ink::Warning)).collect()
}

/// Makes a level beside `map`, by guessed rules, and saves it.
pub(super) fn import(map: &Path) -> Result<Document, Error> {
    let (path, mut document) = (map.with_extension("ron"), super::opening::import(map)?);
    if !document.replaced_by_saving_as(&path).files.is_empty() {
        return Err(Error::new("is there already. Open the map, and save its level under another name")
            .in_file(&path));
    }
    if let Some(former) = level_of_former_name(map, &document.level().shapes) {
        let former = former.file_name().unwrap_or_default().display();
        return Err(Error::new(format!(
            "seems to be the map of {former}, renamed. Open it to go on with that level"
        ))
        .in_file(map));
    }
    match document.save_as(&path) {
        Ok(_) => Ok(document),
        Err(NotSaved::Failed(error)) => Err(error),
        Err(NotSaved::Conflict(parts)) => Err(Error::new(parts.join(", ")).in_file(&path)),
    }
}

/// Does `chore` to a level of the game in `folder`, and returns what came of it and the graphs that it worked on. Only a
/// bake changes `document`.
pub(super) fn run(
    chore: &Chore,
    document: &mut Document,
    (folder, shared): (&Path, &SharedProfiles),
    progress: &Progress,
) -> Result<((String, Ink), Vec<ProvenGraph>), Error> {
    let mut own = document.clone();
    own.follow_profiles(shared)?;
    if *chore == Chore::Bake {
        follow_map(&mut own)?;
    }
    let proven_graphs = ProvenGraph::all(own.level(), own.recordings());
    let outcome = match chore {
        Chore::Import => {
            let is_sure = Link::of(&own).transpose()?.is_some_and(|link| link.guess().doubts.is_empty());
            if is_sure {
                ("Imported".into(), Ink::Good)
            } else {
                ("The guess is unsure: see Map".into(), Ink::Warning)
            }
        }
        Chore::Bake => {
            let stale = proven_graphs.iter().filter(|it| !own.is_baked(it) && !it.graph.profile().flies());
            let bakes = Vec::from_iter(stale.filter_map(|it| Bake::new(it, None, progress)));
            let text = if bakes.is_empty() { "The bake was up to date" } else { "Baked" };
            let before = own.content().recordings.clone();
            own.apply(&Edit::Bake(bakes)).map_err(Error::new)?;
            let loss = Retyped::loss(&proven_graphs, &before, own.recordings());
            *document = own;
            loss.map_or((text.into(), Ink::Good), |loss| (loss, Ink::Warning))
        }
        Chore::Check => {
            let wanted = proven_graphs.iter().take_while(|_| !progress.cancelled.load(Ordering::Relaxed));
            let trips: Trips = wanted.map(|it| Trips::run(&it.graph, TRIPS, 0, None)).sum();
            let fails = faults(&own, &proven_graphs).iter().any(|(_, ink)| *ink == Ink::Broken);
            let (word, ink) = if fails || !trips.failures.is_empty() {
                ("Failed", Ink::Broken)
            } else {
                ("Passed", Ink::Good)
            };
            (format!("{word}: {} of {} trips arrive", trips.arrived(), trips.count), ink)
        }
        Chore::Solve => solved(&own, progress)?,
        Chore::Export(exports) => {
            let path = export_of(&own.real_path().unwrap_or_default(), folder, exports);
            own.check_output(&path)?;
            if let Some(lack) = own.without_their_edges(&proven_graphs).first() {
                return Err(Error::new(format!("not exported: {lack}")));
            }
            let lost = profiles_lost(&proven_graphs, &path);
            export(own.level(), &proven_graphs, &path, true)?;
            let edges = counted(proven_graphs.iter().map(|it| it.graph.edges().len()).sum(), "edge");
            match (lost, proven_graphs.iter().map(ProvenGraph::broken_count).sum()) {
                (Some(lost), _) => (format!("Exported, and no longer for {lost}"), Ink::Warning),
                (None, 0) => (format!("Exported {edges}"), Ink::Good),
                (None, broken) => (format!("Exported {edges}, without {broken} broken"), Ink::Warning),
            }
        }
    };
    Ok((outcome, proven_graphs))
}

fn follow_map(document: &mut Document) -> Result<(), Error> {
    let Some((link, source)) = Link::of(document).transpose()?.zip(document.level().source.clone()) else {
        return Ok(());
    };
    if link.map.hash != source.hash {
        let (edit, _) = link.import(document, Request::again(source.rules))?;
        document.apply(&edit).map_err(Error::new)?;
    }
    Ok(())
}

fn solved(document: &Document, progress: &Progress) -> Result<(String, Ink), Error> {
    let level = &document.content().level;
    if level.items.is_empty() {
        return Ok(("It has no exit to solve for".into(), Ink::Warning));
    }
    let player = &level.profiles[0].profile;
    let solution = solve(&solve::Game::new(level.clone(), player)?, &progress.cancelled).unwrap_or_default();
    let findings = findings_by_number(level, player, &solution);
    let ink = if findings.iter().any(Finding::is_fault) { Ink::Broken } else { Ink::Good };
    Ok((sentence(&verdict(&findings)), ink))
}
