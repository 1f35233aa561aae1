// Who sits where. A game for one person has no chairs, and its page's seat is "person".

export const ownChair = ({ state, seat }) => state.chairs.find(({ name }) => name === seat);

/** Each seat's name, title and state, clockwise from Baxter. */
export function seatsOf({ state }) {
  const alone = { name: "person", taken: true, dealt_in: true, state: state.person };
  const baxter = { name: "baxter", title: "Baxter", taken: true, dealt_in: true, state: state.baxter };
  return [baxter, ...(state.chairs.length ? state.chairs : [alone])];
}

/** What this page calls a seat. */
export const titleOf = (table, name) =>
  name === table.seat ? "You" : seatsOf(table).find((one) => one.name === name).title;
