// The words and controls of one step of a lesson. The engine has judged all that is shown here.
import { find, make, refill, setText } from "./dom.js";

/** @import {Lesson} from "./lesson.js" */
/** @import {Gaze} from "./types.js" */
/** @typedef {{name: string, id: string, meaning: string}} Term */
/** @typedef {{text: string, kind?: string, term?: Term}[]} Text */
/** @typedef {{say: Text, holds: boolean}} Verdict */
/** @typedef {{index: number, label: string, choices: string[]}} Knob */
/** @typedef {{say: Text[], ask: Text, answers: Verdict[], then: Verdict[], goal: Verdict[], won: boolean, solved: Text[] | null}} Page */
/** @typedef {Page & {step: number, titles: string[], finish: number, turned: number[], controls: Knob[], compare: Knob | null, question: Page | null, doubt: string, gaze: Gaze}} Leaf */

/** @type {Record<string, "b" | "code" | "em">} */
const tags = { figure: "b", code: "code", stress: "em" };

export class LessonPanel {
  #root;
  #lesson;

  /**
   * @param {HTMLElement} root made by the template "lesson"
   * @param {Lesson} lesson
   */
  constructor(root, lesson) {
    this.#root = root;
    this.#lesson = lesson;
    find(root, "[name=previous]").addEventListener("click", () => lesson.page(-1));
    find(root, "[name=continue]").addEventListener("click", () => lesson.page(1));
  }

  /**
   * Shows a new step.
   * @param {Leaf} leaf
   * @param {Map<number, number>} guesses the reader's answer to each step's question
   * @param {number} seen how many steps the reader has seen
   */
  show(leaf, guesses, seen) {
    const root = this.#root;
    setText(find(root, "h2"), leaf.titles[leaf.step] || `Step ${leaf.step + 1}`);
    Object.assign(find(root, ".doubt"), { hidden: !leaf.doubt, textContent: `This step’s text may not fit the run. See ${leaf.doubt}.` });
    find(root, ".knobs").replaceChildren(...leaf.controls.map((knob) => this.#knob(knob, leaf.turned[knob.index])));
    this.#showQuestion(leaf, guesses.get(leaf.step));
    this.#showVerdict(leaf.question, guesses.get(leaf.step - 1));
    this.#showStages(leaf, seen);
    this.update(leaf);
    find(root, "[name=continue]").removeAttribute("disabled");
    root.hidden = false;
    find(root, ".leaf").scrollTop = 0;
  }

  /**
   * Shows what a turn of a control has changed, and leaves the controls and their focus alone.
   * @param {Leaf} leaf
   */
  update({ say, goal, then, won, solved, step, titles, answers }) {
    const root = this.#root;
    refill(find(root, ".say"), say.map((text) => make("p", ...this.#spans(text))));
    find(root, ".goal").hidden = goal.length === 0;
    refill(find(root, ".goal"), goal.map((each) => {
      return classed(make("li", classed(make("span", each.holds ? "Met: " : "Not met: "), "unseen"), ...this.#spans(each.say)), each.holds ? "met" : "");
    }));
    const remarks = then.filter((each) => each.holds).map((each) => make("p", ...this.#spans(each.say)));
    const praise = classed(make("div", make("b", "Solved."), ...(solved ?? []).map((text) => make("p", ...this.#spans(text)))), "solved");
    refill(find(root, ".then"), won ? [...remarks, praise] : remarks);

    const [last, unfinished] = [step === titles.length - 1, answers.length > 0 || (goal.length > 0 && !won)];
    find(root, "button.onward").hidden = last;
    find(root, "a.onward").hidden = !last;
    setText(find(root, "button.onward"), unfinished ? "Skip" : "Continue");
    for (const onward of root.querySelectorAll(".onward")) onward.classList.toggle("quiet", unfinished);
  }

  /** Takes a screen reader, and the next Tab, to the top of the step. */
  focus() {
    const verdict = find(this.#root, ".verdict");
    (verdict.hidden ? find(this.#root, "h2") : verdict).focus({ preventScroll: true });
    // Where the panel lies over the page, the picture needs the rest of the window.
    if (getComputedStyle(this.#root).position === "fixed") this.#root.parentElement?.scrollIntoView({ block: "start" });
  }

  /** Where the text scrolls by itself, brings the result of a turn into sight. */
  revealResult() {
    const leaf = find(this.#root, ".leaf");
    if (leaf.scrollHeight > leaf.clientHeight) find(leaf, ".then").scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} saved */
  showSaved(saved) {
    find(this.#root, ".unsaved").hidden = saved;
  }

  /**
   * @param {Leaf} leaf
   * @param {number | undefined} guess
   */
  #showQuestion({ ask, answers }, guess) {
    find(this.#root, ".question").hidden = answers.length === 0;
    find(this.#root, ".question legend").replaceChildren(...this.#spans(ask));
    find(this.#root, ".question div").replaceChildren(...answers.map((answer, i) => {
      const button = Object.assign(make("button", ...this.#spans(answer.say, false)), { type: "button", ariaPressed: String(i === guess) });
      button.addEventListener("click", () => this.#lesson.answer(i));
      return button;
    }));
  }

  /**
   * @param {Page | null} question
   * @param {number | undefined} guess
   */
  #showVerdict(question, guess) {
    const verdict = find(this.#root, ".verdict");
    const right = question?.answers.find((answer) => answer.holds);
    verdict.hidden = !right;
    if (!right) return;
    const wasRight = guess !== undefined && question?.answers[guess] === right;
    const lead = wasRight ? "Right. " : guess === undefined ? "The answer: " : "Not quite. The answer: ";
    verdict.classList.toggle("right", wasRight);
    verdict.replaceChildren(make("b", lead), ...this.#spans(right.say, false));
  }

  /**
   * Shows a question's verdict on its own step, where there is no step after it.
   * @param {Leaf} leaf
   * @param {number} guess
   */
  judge(leaf, guess) {
    this.#showQuestion(leaf, guess);
    this.#showVerdict(leaf, guess);
    this.focus();
  }

  /**
   * @param {Leaf} leaf
   * @param {number} seen
   */
  #showStages({ step, titles }, seen) {
    find(this.#root, "[name=previous]").toggleAttribute("disabled", step === 0);
    find(this.#root, ".pager ol").replaceChildren(...titles.map((title, i) => {
      const name = [`Step ${i + 1} of ${titles.length}`, title].filter(Boolean).join(": ");
      // Previous and Continue do the same for the keyboard, in far fewer stops.
      const button = Object.assign(make("button"), { type: "button", title: name, ariaLabel: name, ariaCurrent: i === step ? "step" : null, tabIndex: -1 });
      button.addEventListener("click", () => this.#lesson.go(i));
      return make("li", classed(button, i < seen ? "seen" : ""));
    }));
  }

  /**
   * @param {Knob} knob
   * @param {number} position
   */
  #knob({ index, label, choices }, position) {
    return make("fieldset", make("legend", label), make("div", ...choices.map((choice, i) => {
      const input = Object.assign(make("input"), { type: "radio", name: `control-${index}`, checked: i === position });
      input.addEventListener("change", () => this.#lesson.turn(index, i));
      return make("label", input, choice);
    })));
  }

  /** @param {Text} text */
  #spans(text, linked = true) {
    return text.map(({ text, kind = "", term }) => {
      if (term && linked) return this.#term(text, term);
      return tags[kind] ? classed(make(tags[kind], text), kind) : text;
    });
  }

  /**
   * A link to the glossary. A plain click shows the meaning in place, so that the reader stays.
   * @param {string} words
   * @param {Term} term
   */
  #term(words, { name, id, meaning }) {
    const href = `${this.#root.dataset.glossary}#${id}`;
    const link = Object.assign(classed(make("a", words), "term"), { href, ariaExpanded: "false" });
    const note = classed(make("p", make("b", name), `: ${meaning} `, Object.assign(make("a", "Glossary"), { href })), "meaning");
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (note.isConnected) note.remove();
      else link.closest("p, ul, legend")?.after(note);
      link.ariaExpanded = String(note.isConnected);
    });
    return link;
  }
}

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {string} className
 */
function classed(element, className) {
  return Object.assign(element, { className });
}
