// Makes the controls of settings from their descriptions.
import { fromHex, make, show, toHex } from "./dom.js";
import { CONTROLS } from "./settings.js";

const UNITS = { DEGREES: "°", KELVIN: " K", PIXELS: " px" };

/** Each maker returns its rows, and `update(value, automatic, state)`, which shows a value and what "auto" stands for. */
const row = (label, control) => make("label", {}, label, control);

function checkbox({ label }, change) {
  const input = make("input", { type: "checkbox", oninput: () => change(input.checked) });
  return { rows: [row(label, input)], update: (value) => (input.checked = value) };
}

/** `other` is the option for a value that is none of the words. */
function menu({ label, words }, change, other) {
  const select = make("select", { oninput: () => change(select.value) }, ...words.map((word) => new Option(word)));
  if (other) select.append(other);
  const update = (value) => show(select, words.includes(String(value)) ? value : other?.value);
  return { rows: [row(label, select)], update };
}

/** Its words, and the panorama that was opened last. */
function path(control, change) {
  const file = new Option("", "panorama");
  const { rows, update } = menu(control, change, file);
  return {
    rows,
    update(value, _, { panorama }) {
      Object.assign(file, { text: panorama || "drop an .hdr file", disabled: !panorama });
      update(value);
    },
  };
}

function color(control, change) {
  const input = make("input", { type: "color", oninput: () => change(fromHex(input.value)) });
  const choice = control.words.length > 0 ? menu(control, change, new Option("colour", "#ffffff")) : undefined;
  const picker = row(choice ? "Colour" : control.label, input);
  function update(value) {
    choice?.update(value);
    picker.hidden = !Array.isArray(value);
    if (Array.isArray(value)) show(input, toHex(value));
  }
  return { rows: [...(choice?.rows ?? []), picker], update };
}

function powersOfTwo({ label, min, max, off }, change) {
  const counts = Array.from({ length: Math.log2(max / min) + 1 }, (_, step) => String(min * 2 ** step));
  const other = make("option", { hidden: true });
  const options = [new Option(off, "0"), ...counts.map((count) => new Option(count)), other];
  const select = make("select", { oninput: () => change(Number(select.value) || null) }, ...options);
  return { rows: [row(label, select)], update: (value) => show(select, (other.text = String(value))) };
}

/** With a word, such as "auto", it also has a checkbox for that. */
function slider({ label, kind, unit, min, max, words }, change) {
  const isLogarithmic = min > 0 && max > 1000 * min;
  const position = (number) => (isLogarithmic ? Math.log2(number) : number);
  const input = make("input", { type: "range", min: position(min), max: position(max) });
  input.step = kind === "integer" ? 1 : "any";
  const read = () => Number((isLogarithmic ? 2 ** input.valueAsNumber : input.valueAsNumber).toPrecision(3));
  input.oninput = () => change(read());
  const automatic = words.map((word) => checkbox({ label: "Automatic" }, (isOn) => change(isOn ? word : read())));
  const readout = make("span", { className: "value", ariaHidden: true });
  function update(value, automaticValue) {
    const number = typeof value === "number" ? value : automaticValue;
    show(input, position(number));
    input.ariaValueText = readout.textContent = `${Number(number.toPrecision(3))}${UNITS[unit] ?? ""}`;
    automatic[0]?.update(typeof value !== "number");
  }
  return { rows: [make("label", { className: "slider" }, label, input, readout), ...(automatic[0]?.rows ?? [])], update };
}

/** A checkbox for whether they are given, and a slider for each. */
function angles(control, change) {
  let given = [-35, 40];
  const toggle = checkbox(control, (isOn) => change(isOn ? given : null));
  const sliders = [
    { label: "Azimuth", min: -180, max: 180 },
    { label: "Elevation", min: control.min, max: control.max },
  ].map((range, i) => slider({ ...range, kind: "integer", unit: "DEGREES", words: [] }, (angle) => change(given.with(i, angle))));
  function update(value) {
    given = value ?? given;
    toggle.update(value !== null);
    for (const [i, each] of sliders.entries()) {
      each.update(given[i]);
      each.rows[0].hidden = value === null;
    }
  }
  return { rows: [...toggle.rows, ...sliders.flatMap(({ rows }) => rows)], update };
}

const MAKERS = { flag: checkbox, switch: checkbox, word: menu, path, color, angles, number: slider, integer: slider };

/**
 * Fills `parent` with the controls of a group of settings. `change(control, value)` sends what the user chose.
 * `valueOf(control, state)` is what to show, or undefined to hide the control.
 */
export function addControls(view, parent, group, valueOf, change) {
  for (const control of CONTROLS.filter((each) => each.group === group)) {
    const maker = control.off ? powersOfTwo : MAKERS[control.kind];
    const { rows, update } = maker(control, (value) => change(control, value));
    const box = make("div", { className: "setting", title: control.help }, ...rows);
    box.dataset.setting = control.name;
    parent.append(box);
    view.addEventListener("state", () => {
      const value = valueOf(control, view.state);
      box.hidden = value === undefined;
      if (!box.hidden) update(value, view.state.frame[control.name], view.state);
    });
  }
}
