// Inputs for the fields of a message, made from its schema, so that none is forgotten.

import { type DescField, type Message, ScalarType, create } from "@bufbuild/protobuf";
import { make, messageOf } from "../player/dom";
import type { Form } from "../puzzles/editor";
import { enumWord, labelOf, patternOf, readField, writeField } from "./fields";
import { helpFor } from "./help";

type Input = HTMLInputElement | HTMLSelectElement;

/** A longer list is only counted, since no one could edit it on one line. */
const MOST_ITEMS = 2000;

/** Returns the class of a field's label. Fields of one class stand together. */
function layoutOf(field: DescField): "" | "flag" | "wide" {
  if (field.message) return "wide";
  return field.scalar === ScalarType.BOOL ? "flag" : "";
}

function inputFor(field: DescField, hint = ""): Input {
  const { name, message } = field;
  if (field.scalar === ScalarType.BOOL) return make("input", { name, type: "checkbox" });
  if (field.enum) {
    const words = field.enum.values.map(({ number }) => enumWord(field.enum, number));
    return make(
      "select",
      { name },
      ...words.map((word, i) => make("option", { value: i ? word : "" }, i ? word : `(${hint || "unset"})`)),
    );
  }
  const placeholder = message ? patternOf(message) + (field.fieldKind === "list" ? " …" : "") : hint;
  const isNumber = !message && field.scalar !== ScalarType.STRING;
  return make("input", {
    name,
    placeholder,
    title: placeholder,
    type: isNumber ? "number" : "text",
    spellcheck: false,
    autocomplete: "off",
  });
}

export class FormView {
  /** The message with what the user has typed. */
  value: Message;
  readonly labels: HTMLElement[] = [];
  readonly #inputs = new Map<DescField, Input>();

  constructor(
    { schema, omit, hints, initial }: Form,
    private readonly changed: (field: string, value: Message) => void = () => {},
  ) {
    this.value = create(schema, initial);
    for (const field of schema.fields
      .filter(({ name }) => !omit.includes(name))
      .sort((a, b) => layoutOf(a).localeCompare(layoutOf(b)))) {
      const input = inputFor(field, hints?.[field.localName]);
      input.addEventListener("change", () => this.#read(field, input));
      this.#inputs.set(field, input);
      this.labels.push(make("label", { className: layoutOf(field) }, labelOf(field), input, make("small", {}, helpFor(field))));
    }
    this.show(this.value);
  }

  show(value: Message): void {
    this.value = value;
    for (const [field, input] of this.#inputs) {
      const shown = (value as Record<string, unknown>)[field.localName];
      input.setCustomValidity("");
      input.ariaInvalid = null;
      input.disabled = Array.isArray(shown) && shown.length > MOST_ITEMS;
      if (input.type === "checkbox") input.checked = shown === true;
      else input.value = input.disabled ? `${(shown as unknown[]).length} listed` : writeField(field, shown);
    }
  }

  /** Marks the input of the field that an error's path goes through. */
  blame(path: string): void {
    for (const [field, input] of this.#inputs) if (path.split(/[.[]/)[1] === field.name) input.ariaInvalid = "true";
  }

  #read(field: DescField, input: Input): void {
    try {
      if (input.validity.badInput) throw new Error(`${labelOf(field)} must be a number`);
      const value = input.type === "checkbox" ? input.checked : readField(field, input.value);
      input.setCustomValidity("");
      this.value = { ...this.value, [field.localName]: value };
    } catch (error) {
      input.setCustomValidity(messageOf(error));
      input.reportValidity();
      return;
    }
    this.changed(field.localName, this.value);
  }
}
