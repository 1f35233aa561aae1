// How the hand ended: each seat's best five cards, and what it gained or lost.

import { faceUp } from "./cards.js";
import { byId, capitalised, element, sentence, whenChanged } from "./dom.js";
import { titleOf } from "./seats.js";

/** The pot holds the winner's own chips too, so the gain is told apart from it. */
export function explain({ state, seat, showdown: { pot, why, holdings } }) {
  if (state.chairs.length) {
    const net = holdings.find((one) => one.seat === seat)?.net;
    return sentence(why) + (net ? ` You ${net > 0 ? "gain" : "lose"} ${Math.abs(net)}.` : "");
  }
  const winner = holdings.find(({ net }) => net > 0);
  if (!winner) return `${sentence(why)} We each take our chips back.`;
  const [who, whose] = winner.seat === "baxter" ? ["Baxter gains", "its"] : ["You gain", "your"];
  return `${sentence(why)} ${who} ${winner.net}: the other ${pot - winner.net} was ${whose} own.`;
}

export function showResult(table) {
  const shown = table.showdown?.holdings.filter(({ five }) => five.length) ?? [];
  showHoldings(shown.map((one) => ({ ...one, title: titleOf(table, one.seat) })));
}

const showHoldings = whenChanged((shown) => {
  byId("result").hidden = shown.length === 0;
  byId("holdings").replaceChildren(...[...shown].sort((a, b) => b.net - a.net).map(holding));
});

function holding({ seat, title, net, name, five, best }) {
  const gain = net ? `${net > 0 ? "+" : "−"}${Math.abs(net)}` : "even";
  return element(
    "li",
    { "data-seat": seat, class: best ? "best" : "" },
    element("div", { class: "cards" }, ...five.map((card) => faceUp(card))),
    element("div", {}, element("h3", {}, title, " ", element("span", {}, gain)), element("p", {}, capitalised(name))),
  );
}
