//! The agents of an encounter: how they are, and who moves them.

use std::ffi::c_char;

use hopgraph::{Activity, Agent, AgentId, Body, Pilot, Role};

use super::HgEncounter;
use crate::arguments::{bad_input, point};
use crate::drill::HgOrder;
use crate::pilot::HgSeen;
use crate::status::{Failure, Status, copy_text, given, guarded};
use crate::{Out, body_flags, state_code};

#[repr(C)]
pub struct HgAgent {
    position: [f64; 2],
    velocity: [f64; 2],
    size: [f64; 2],
    wind_up: f64,
    role: u32,
    group: u32,
    activity: u32,
    health: u32,
    state: u32,
    edge: u32,
    flags: u32,
}

pub const NOBODY: i32 = -1;

pub fn number(agent: Option<AgentId>) -> i32 {
    agent.map_or(NOBODY, |agent| agent.0 as i32)
}

fn find(own: &HgEncounter, agent: i32) -> Result<&Agent, Failure> {
    let agents = own.encounter.agents();
    let found = usize::try_from(agent).ok().and_then(|index| agents.get(index));
    found.ok_or_else(|| bad_input(format!("there is no agent {agent}; the encounter has {}", agents.len())))
}

/// The header's number for `role`, and the index of its spawner, crowd or team.
fn role_code(role: Role) -> (u32, usize) {
    match role {
        Role::Player => (0, 0),
        Role::Guard(spawner) => (1, spawner),
        Role::Crowd(crowd) => (2, crowd),
        Role::Squad(team) => (3, team),
        _ => (u32::MAX, 0),
    }
}

fn activity_code(activity: Activity) -> u32 {
    match activity {
        Activity::Absent => 0,
        Activity::Emerging => 1,
        Activity::Patrolling => 2,
        Activity::Chasing => 3,
        Activity::Attacking => 4,
        Activity::Leading => 5,
        Activity::Following => 6,
        Activity::Voting => 7,
        Activity::Battling => 8,
        Activity::Dying => 9,
        _ => u32::MAX,
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_encounter_agent_count(encounter: Option<&HgEncounter>, count: Out<i32>) -> Status {
    guarded(|| {
        given(count, "count")?.write(given(encounter, "encounter")?.encounter.agents().len() as i32);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_encounter_agent(
    encounter: Option<&HgEncounter>,
    agent: i32,
    info: Out<HgAgent>,
) -> Status {
    guarded(|| {
        let agent = find(given(encounter, "encounter")?, agent)?;
        let (body, profile) = (agent.follower().body(), agent.profile());
        let [position, velocity] = [body.position(), body.velocity()].map(|v| [v.x, v.y]);
        let (role, group) = role_code(agent.role());
        let (state, edge) = state_code(agent.pilot().map_or(agent.follower().state(), Pilot::state));
        given(info, "info")?.write(HgAgent {
            position,
            velocity,
            size: [profile.width, profile.height],
            wind_up: agent.wind_up().unwrap_or(-1.0),
            role,
            group: group as u32,
            activity: activity_code(agent.activity()),
            health: agent.health(),
            state,
            edge,
            flags: body_flags(body),
        });
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_encounter_profile_name(
    encounter: Option<&HgEncounter>,
    agent: i32,
    buffer: *mut c_char,
    capacity: usize,
    size: Out<usize>,
) -> Status {
    guarded(|| {
        let name = &find(given(encounter, "encounter")?, agent)?.profile().name;
        unsafe { copy_text(name, "the name", buffer, capacity, size) }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_encounter_player(encounter: Option<&HgEncounter>, agent: Out<i32>) -> Status {
    guarded(|| {
        given(agent, "agent")?.write(number(given(encounter, "encounter")?.encounter.player()));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_encounter_take_over(encounter: Option<&mut HgEncounter>, agent: i32) -> Status {
    guarded(|| {
        let own = given(encounter, "encounter")?;
        let wanted = if agent == NOBODY { None } else { Some(find(own, agent)?.id()) };
        let before = own.encounter.taken_over();
        own.encounter.take_over(wanted);
        if own.encounter.taken_over() == wanted {
            return Ok(());
        }
        own.encounter.take_over(before);
        Err(bad_input(format!("agent {agent} cannot be taken over: only the player and squad members can")))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_encounter_steer(
    encounter: Option<&mut HgEncounter>,
    agent: i32,
    seen: Option<&HgSeen>,
    order: Out<HgOrder>,
) -> Status {
    guarded(|| {
        let (own, seen, out) =
            (given(encounter, "encounter")?, given(seen, "seen")?.read()?, given(order, "order")?);
        let agent = find(own, agent)?.id();
        out.write(own.encounter.steer(agent, seen).into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_encounter_place(
    encounter: Option<&mut HgEncounter>,
    agent: i32,
    x: f64,
    y: f64,
    velocity_x: f64,
    velocity_y: f64,
) -> Status {
    guarded(|| {
        let own = given(encounter, "encounter")?;
        let (agent, mut body) = (find(own, agent)?.id(), Body::new(point(x, y, "the body")?));
        body.knock(point(velocity_x, velocity_y, "the velocity")?);
        own.encounter.set_body(agent, body);
        Ok(())
    })
}
