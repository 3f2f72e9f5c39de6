//! One tick. Playing, recording, verifying, baking and following all come through here.

use super::{Body, Events, Input, LevelState, Live, Space, Stance, Vec2, World};

#[cfg(test)]
thread_local! {
    /// How many ticks this thread has played in levels that have parts.
    pub(crate) static TICKS_AMONG_PARTS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

impl World {
    /// Advances `body` by one tick with `input` held.
    ///
    /// The same body and buttons give the same result, bit for bit, on every platform. A level that moves
    /// is held as it starts: [`Self::step_in`] lets it run.
    pub fn step(&self, body: &mut Body, input: Input) -> Events {
        if self.parts.is_empty() { self.step_still(body, input) } else { self.step_held(body, input) }
    }

    #[inline(never)]
    fn step_held(&self, body: &mut Body, input: Input) -> Events {
        self.now(&self.start()).step(body, input)
    }

    /// Advances `body` from the clock of `state` to the next tick, with `input` held. It notes in `state` what
    /// the body sets crumbling, the switches that it touches and the lift that it starts, and leaves the clock to [`LevelState::advance`].
    #[inline]
    pub fn step_in(&self, body: &mut Body, input: Input, state: &mut LevelState) -> Events {
        if self.parts.is_empty() { self.step(body, input) } else { self.step_among_parts(body, input, state) }
    }

    fn step_among_parts(&self, body: &mut Body, input: Input, state: &mut LevelState) -> Events {
        #[cfg(test)]
        TICKS_AMONG_PARTS.set(TICKS_AMONG_PARTS.get() + 1);
        let events = self.move_among_parts(body, input, state);
        if !self.switches.is_empty() && !body.is_dead() {
            self.touch_switches(body.position, state.clock + 1, state);
        }
        events
    }

    #[inline]
    fn move_among_parts(&self, body: &mut Body, input: Input, state: &mut LevelState) -> Events {
        if let Some(influence) = &self.influence
            && !body.is_dead()
            && !influence.covers(self.flip(body.position), &self.parts, state)
        {
            let before = *body;
            let events = self.step_still(body, input);
            if influence.allows(body.position - before.position) {
                return events;
            }
            *body = before;
        }
        self.step_live(body, input, state)
    }

    #[inline(never)]
    fn step_still(&self, body: &mut Body, input: Input) -> Events {
        self.still().step(body, input)
    }

    #[inline(never)]
    pub(super) fn step_live(&self, body: &mut Body, input: Input, state: &mut LevelState) -> Events {
        let (clock, mut pushed) = (state.clock + 1, Events::default());
        let space = Space { world: self, arrangement: Live { state, clock, has_movers: true } };
        if !body.is_real() {
            return space.step(body, input);
        }
        space.flip_body(body);
        let before = body.position;
        let carried = space.move_level(body, &mut pushed);
        if !body.is_dead() && self.rooms.are_left(before, body.position) {
            body.enter(Stance::Dead, &mut pushed);
        }
        space.flip_body(body);
        if body.is_dead() {
            return pushed;
        }
        let stood = body.on_ground();
        let mut events = space.step(body, input);
        if carried != Vec2::ZERO && (stood || events.dropped) && body.stance == Stance::Air {
            space.flip_body(body);
            space.leave_mover(body, carried, &mut events);
            space.flip_body(body);
        }
        let mut crumbling = Vec::new();
        if self.parts.has_crumbling && (body.on_ground() || events.sprang) {
            space.visit_under(self.flip(body.position), |_, rules| {
                let is_fresh = || state.crumbling(rules.shape).is_none_or(|it| it.gone <= clock);
                crumbling.extend(rules.crumble.filter(|_| is_fresh()).map(|crumble| (rules.shape, crumble)));
            });
        }
        if self.parts.ridden > 0
            && let Some((gate, ticks)) = space.lift_to_start(self.flip(body.position), body.stance)
        {
            state.start_lift(gate, ticks, clock);
        }
        for (shape, crumble) in crumbling {
            state.start_crumbling(shape, crumble, clock);
        }
        events
    }

    /// [`Self::step_in`] for a body that has `state` to itself, and so moves the clock on.
    #[inline]
    pub(crate) fn play(&self, body: &mut Body, input: Input, state: &mut LevelState) -> Events {
        let events = self.step_in(body, input, state);
        state.advance();
        events
    }

    /// Does to the level what a body does that the game moves, with its feet at about `feet`. On the ground it
    /// [treads](Self::tread) there. In any other stance it only throws the switches that it touches, unless it is dead.
    pub fn touch(&self, feet: impl Into<Vec2>, stance: Stance, state: &mut LevelState) {
        match stance {
            Stance::Ground => self.tread(feet, state),
            Stance::Dead => {}
            _ => self.touch_switches(feet.into(), state.clock, state),
        }
    }

    /// [`Self::touch`] for a body on the ground. That sets crumbling what it stands on, starts a lift that waits for a
    /// rider, and throws the switches that it touches.
    pub fn tread(&self, feet: impl Into<Vec2>, state: &mut LevelState) {
        let (feet, space, clock) = (feet.into(), self.now(state), state.clock);
        let (mut crumbling, mut lift) = (Vec::new(), None);
        if let Some(seat) = space.seat(self.flip(feet)).map(|y| Vec2::new(feet.x, y)) {
            space.visit_under(seat, |_, rules| {
                crumbling.extend(rules.crumble.map(|crumble| (rules.shape, crumble)));
            });
            lift = space.lift_to_start(seat, Stance::Ground);
        }
        for (shape, crumble) in crumbling {
            state.start_crumbling(shape, crumble, clock);
        }
        if let Some((gate, ticks)) = lift {
            state.start_lift(gate, ticks, clock);
        }
        self.touch_switches(feet, clock, state);
    }

    fn touch_switches(&self, feet: Vec2, clock: u64, state: &mut LevelState) {
        self.switches.visit_touched(self.body_bounds(feet), |trigger| state.throw(trigger, clock));
    }
}
