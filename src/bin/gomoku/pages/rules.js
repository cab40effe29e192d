// The words for the rules and the fouls, in English and in Portuguese. The pages judge nothing.
/* exported FOULS, RULES */

/** @type {Record<string, {name: [string, string], win: [string, string]}>} */
const RULES = {
  freestyle: {
    name: ["Freestyle", "Freestyle"],
    win: ["Five or more in a line wins.", "Cinco ou mais em linha vencem."],
  },
  standard: {
    name: ["Standard", "Standard"],
    win: ["Exactly five in a line wins.", "Exatamente cinco em linha vencem."],
  },
  renju: {
    name: ["Renju", "Renju"],
    win: [
      "Five in a line wins. The first player may not make an overline, a double four or a double three.",
      "Cinco em linha vencem. Quem começa não pode fazer seis ou mais, quatro duplo nem três duplo.",
    ],
  },
  caro: {
    name: ["Caro", "Caro"],
    win: ["Exactly five in a line wins, unless blocked at both ends.", "Exatamente cinco em linha vencem, se não bloqueadas nas duas pontas."],
  },
  "caro-six": {
    name: ["Caro-six", "Caro-six"],
    win: [
      "Six or more in a line wins, or five unless blocked at both ends.",
      "Seis ou mais em linha vencem, ou cinco se não bloqueadas nas duas pontas.",
    ],
  },
};

/** @type {Record<string, [string, string]>} */
const FOULS = {
  overline: ["overline", "linha de seis ou mais"],
  double_four: ["double four", "quatro duplo"],
  double_three: ["double three", "três duplo"],
};
