//! The clock, the gates and the shapes of an encounter's level.

use std::ffi::c_char;

use super::HgEncounter;
use crate::Out;
use crate::arguments::copy_list;
use crate::level::{HgOffset, gate_called};
use crate::status::{Status, copy_text, given, guarded, text};
use crate::switches::{HgSwitch, name_of_gate, shuts_in, switches_of};

#[unsafe(no_mangle)]
pub extern "C" fn hg_encounter_clock(encounter: Option<&HgEncounter>, clock: Out<u64>) -> Status {
    guarded(|| {
        given(clock, "clock")?.write(given(encounter, "encounter")?.encounter.level().clock());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_encounter_set_clock(encounter: Option<&mut HgEncounter>, clock: u64) -> Status {
    guarded(|| given(encounter, "encounter").map(|own| own.encounter.level_mut().set_clock(clock)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_encounter_set_gate(
    encounter: Option<&mut HgEncounter>,
    gate: *const c_char,
    open: i32,
) -> Status {
    guarded(|| {
        let HgEncounter { encounter, graph, .. } = given(encounter, "encounter")?;
        let gate = gate_called(graph.world(), unsafe { text(gate, "gate") }?)?;
        encounter.level_mut().set_open(gate, open != 0);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_encounter_is_open(
    encounter: Option<&HgEncounter>,
    gate: *const c_char,
    open: Out<i32>,
) -> Status {
    guarded(|| {
        let HgEncounter { encounter, graph, .. } = given(encounter, "encounter")?;
        let gate = gate_called(graph.world(), unsafe { text(gate, "gate") }?)?;
        given(open, "open")?.write(encounter.level().is_open(gate).into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_encounter_gate_name(
    encounter: Option<&HgEncounter>,
    gate: u32,
    buffer: *mut c_char,
    capacity: usize,
    size: Out<usize>,
) -> Status {
    guarded(|| {
        let name = name_of_gate(given(encounter, "encounter")?.graph.world(), gate)?;
        unsafe { copy_text(name, "the name", buffer, capacity, size) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_encounter_shuts_in(
    encounter: Option<&HgEncounter>,
    gate: *const c_char,
    ticks: Out<u32>,
) -> Status {
    guarded(|| {
        let HgEncounter { encounter, graph, .. } = given(encounter, "encounter")?;
        let left = shuts_in(graph.world(), encounter.level(), unsafe { text(gate, "gate") }?)?;
        given(ticks, "ticks")?.write(left);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_encounter_switches(
    encounter: Option<&HgEncounter>,
    switches: *mut HgSwitch,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guarded(|| {
        let all = switches_of(given(encounter, "encounter")?.graph.world())?;
        unsafe { copy_list(all.into_iter(), "switches", switches, capacity, count) }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_encounter_shape_offset(
    encounter: Option<&HgEncounter>,
    shape: u32,
    offset: Out<HgOffset>,
) -> Status {
    guarded(|| {
        let HgEncounter { encounter, graph, .. } = given(encounter, "encounter")?;
        given(offset, "offset")?.write(graph.world().shape_offset(shape as usize, encounter.level()).into());
        Ok(())
    })
}
