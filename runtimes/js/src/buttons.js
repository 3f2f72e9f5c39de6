/** The buttons of a virtual gamepad, as bits. Down + Jump drops through a one-way platform. */
export const Button = Object.freeze({ Left: 1, Right: 2, Up: 4, Down: 8, Jump: 16, Dash: 32 });
