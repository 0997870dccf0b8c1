// A menu that marks its option in its own way is read by locators, and answered by `choose`.
const menu = (marked, plain) => (start) =>
  `at=${start}; drinks=(tea coffee); printf '\\e[?25l'
  while :; do
    printf '\\e[H\\e[JWhich drink?\\n'
    for i in 0 1; do ((i == at)) && f='${marked}' || f='${plain}'; printf "$f\\n" \${drinks[i]}; done
    read -rsn1 key; [ "$key" ] || break
    read -rsn2; at=$((1 - at))
  done
  printf '\\e[H\\e[J\\e[?25hgot %s\\n' \${drinks[at]}; read`;

export default Object.entries({
  colour: menu("\\e[36m%s\\e[m", "%s"),
  "a star": menu("* %s", "  %s"),
}).map(([mark, startingAt]) => ({
  name: `a menu marked by ${mark} is read and answered`,
  right: startingAt(1),
  wrong: startingAt(0),
  steps: [
    { expect: { text: "coffee", highlighted: true } },
    { choose: "tea" },
    { expect: "got tea" },
  ],
  failsAt: 0,
}));
