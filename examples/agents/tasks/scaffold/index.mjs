export function add() {}

export function format() {}
