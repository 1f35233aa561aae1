// How the hand ended: each seat's best five cards, and what it gained or lost.

import { faceUp } from "./cards.js";
import { byId, capitalised, element, sentence, whenChanged } from "./dom.js";

const NAMES = { baxter: "Baxter", person: "You" };

/** The pot holds the winner's own chips too, so the gain is told apart from it. */
export function explain({ pot, why, holdings }) {
  const winner = holdings.find(({ net }) => net > 0);
  if (!winner) return `${sentence(why)} We each take our chips back.`;
  const [who, whose] = winner.seat === "baxter" ? ["Baxter gains", "its"] : ["You gain", "your"];
  return `${sentence(why)} ${who} ${winner.net}: the other ${pot - winner.net} was ${whose} own.`;
}

export const showResult = whenChanged((showdown) => {
  const shown = showdown?.holdings.filter(({ five }) => five.length) ?? [];
  byId("result").hidden = shown.length === 0;
  byId("holdings").replaceChildren(...shown.sort((a, b) => b.net - a.net).map(holding));
});

function holding({ seat, net, name, five, best }) {
  const gain = net ? `${net > 0 ? "+" : "−"}${Math.abs(net)}` : "even";
  return element(
    "li",
    { "data-seat": seat, class: best ? "best" : "" },
    element("div", { class: "cards" }, ...five.map((card) => faceUp(card))),
    element("div", {}, element("h3", {}, NAMES[seat], " ", element("span", {}, gain)), element("p", {}, capitalised(name))),
  );
}
