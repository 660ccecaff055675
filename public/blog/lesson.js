// Drives the post's embeds through the messages that docs/embedding.md describes.
const TYPE = "store-manager";
const DAYS = 7;

function scenarioOf({ customers, walkAway }) {
  const product = { cost_price: 1.5, selling_price: 5, quantity: 400, base_probability: 0.5, zone: 2, holding_cost_rate: 0, elasticity: 3.1 };
  return {
    name: "Stall",
    rules: "market",
    max_steps: DAYS,
    num_customers: Number(customers),
    walk_away_weight: Number(walkAway),
    profit_target: 1000,
    products: [{ name: "Berries", ...product }, { name: "Cake", ...product }],
  };
}

for (const section of document.querySelectorAll("section")) {
  const frame = section.querySelector("iframe");
  const buttons = section.querySelectorAll("button");
  const waiting = new Map();
  const results = new Map();
  let calls = 0;

  const call = (name, argument) =>
    new Promise((resolve, reject) => {
      waiting.set(++calls, ({ result, error }) => (error ? reject(new Error(error)) : resolve(result)));
      frame.contentWindow.postMessage({ type: TYPE, id: calls, call: name, argument }, "*");
    });
  const enable = (isOn) => buttons.forEach((button) => (button.disabled = !isOn));
  const open = () => call("reset", { scenario: scenarioOf(section.dataset), seed: 1 });

  async function runWeek(discount) {
    enable(false);
    await open();
    let [observation, berries] = [null, 0];
    for (let day = 0; day < DAYS; day++) {
      const action = day === 0 && discount ? { product_id: 0, discount_pct: discount } : { action_type: "wait" };
      ({ observation } = await call("step", action));
      berries += observation.inventory[0].units_sold;
      await new Promise((resolve) => setTimeout(resolve, 300));
    }
    const label = discount ? `${discount}% off` : "Full price";
    results.set(label, `${label}: ${berries} berries sold, profit $${observation.cumulative_profit.toFixed(0)}.`);
    section.querySelector("output").innerText = [...results.values()].join("\n");
    enable(true);
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow || data?.type !== TYPE) return;
    if (data.event === "height") frame.style.height = `${data.height + 2}px`;
    if (data.event === "ready") open().then(() => enable(true));
    waiting.get(data.id)?.(data);
  });
  // In case the frame was ready before this script was listening.
  open().then(() => enable(true));
  buttons.forEach((button) => button.addEventListener("click", () => runWeek(Number(button.dataset.discount))));
}
