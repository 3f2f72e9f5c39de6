//! What each of a profile's numbers means.

pub fn of_key(key: &str) -> &'static str {
    match key {
        "width" | "height" => "The body's box, as the game's collider has it",
        "run_speed" => "Top speed on the ground",
        "instant" => {
            "The speed changes in one tick, as when a script sets the velocity: when starting, when stopping, and in the air"
        }
        "ground_accel" => "How fast it speeds up on the ground",
        "ground_decel" => "How fast it stops when no direction is held",
        "max_slope" => "Anything steeper is a wall",
        "step_height" => "The tallest step that it walks over",
        "climb_speed" => "0 cannot climb ladders",
        "wall_climb_speed" => "Up or Down takes hold of a wall, and climbs it. 0 cannot.",
        "ceiling_climb_speed" => "Up takes hold of a ceiling, and Left and Right crawl along it. 0 cannot.",
        "ledge_grab" => "Falling past a ledge that it presses toward, it hangs on. Up pulls it up.",
        "drop_through" => "Down and Jump drop it through a one-way platform",
        "jump_height" => "With Jump held. It sets the jump's speed and gravity.",
        "time_to_apex" => "From the take-off to the top. It sets the jump's speed and gravity.",
        "upside_down" => "It falls upward, and walks on ceilings",
        "jump_speed" => {
            "Upward, at the take-off. For the number in a game's script, see An engine's numbers."
        }
        "godot_jump" => {
            "JUMP_VELOCITY in Godot's template, or in any script that sets the speed after it adds gravity"
        }
        "box2d_jump" => {
            "For Box2D, Unity and Phaser, and any script that adds gravity after it sets the speed"
        }
        "gravity" => "On the way up",
        "fall_gravity" => "Multiplies gravity on the way down",
        "jump_cut" => "Multiplies the upward speed when Jump is let go. At 1, every jump is full height.",
        "max_fall_speed" => "It falls no faster than this",
        "air_accel" => "How fast it changes speed in the air",
        "coyote_ticks" => "How long after a ledge Jump still works",
        "jump_buffer_ticks" => "How long before a landing Jump may be pressed",
        "air_jumps" => "Further jumps before it lands",
        "wall_jump_speed" => "Upward. 0 turns wall jumps off.",
        "wall_jump_push" => "Away from the wall",
        "wall_jump_ticks" => "How long steering is ignored after a wall jump",
        "wall_slide_speed" => "Top falling speed against a wall. 0 turns sliding off.",
        "dash_speed" => "0 turns the dash off",
        "dash_ticks" => "How long a dash lasts",
        "dash_cooldown_ticks" => "The wait after a dash",
        "air_dashes" => "How many dashes before it lands",
        "ground_ease" => "Eases toward top speed. A lerp by 0.1 a tick, at 60 ticks a second, is 6.",
        "stop_ease" => "Eases toward rest on the ground",
        "air_ease" => "Eases toward the held speed in the air",
        "turn_accel" => {
            "Against the way of travel, on the ground. 0 takes the greater of acceleration and braking."
        }
        "air_speed" => "Multiplies top speed in the air",
        "air_drag" => "Multiplies air control while no direction is held",
        "air_overspeed" => "Multiplies air control while it goes faster than its top speed",
        "jump_hold" => "For how long a jump keeps its speed while Jump is held",
        "jump_cut_speed" => "The most upward speed that is left when Jump is let go. 0 leaves any.",
        "release_gravity" => "Multiplies gravity on the way up while Jump is not held",
        "apex_speed" => "Below this speed up or down, the apex gravity applies",
        "apex_gravity" => "Multiplies gravity near the top of a jump",
        "apex_needs_jump" => "The apex gravity applies only while Jump is held",
        "jump_push" => "Speed that a take-off adds, the way that is held",
        "run_lift" => "The share of the running speed that is added to the jump's",
        "air_jump_speed" => "0 is the same as from the ground",
        "fly_speed" => "With any, the body flies by the four directions and needs no edges",
        "late_ticks" => "By how many ticks the game's controller trails its buttons",
        "late_jump_ticks" => "By how many more it trails Jump",
        "ledge_inset" => "How much sooner than a box the game's body leaves a ledge, as round feet do",
        "run_button" => "The game's body has these speeds only while Dash is held, so a pilot holds it",
        "drops_on_down" => "The game's body drops through a platform on Down alone, so a pilot adds no Jump",
        "lip_height" => "In the air, the body slides onto a lip that is this far above its feet",
        "mover_push" => "The share of a mover's speed, sideways and upward, that a body keeps as it leaves",
        "mover_sink" => "The share of a mover's speed downward that a body keeps as it leaves",
        "falls_in_dash" => "Gravity goes on through a dash, which is otherwise level",
        "aimed_dash" => "Up and Down aim a dash too",
        "dash_lift" => "The upward speed that is left when an upward dash ends",
        "air_turn" => "Multiplies air control until the body has turned round",
        "grip_ticks" => "For how long after leaving the ground the body still steers as it does there",
        "margin" => {
            "A baked edge is tight unless it also lands for a body that is this share slower or faster"
        }
        "jump_margin" => "The same for the speed of a jump. 0 takes the margin above.",
        "max_drop" => "No edge falls further than this. 0 allows any.",
        _ => "",
    }
}

#[test]
fn every_key_is_explained() {
    for parameter in crate::sim::PARAMETERS {
        assert_ne!(of_key(parameter.key), "", "{}", parameter.key);
    }
}
