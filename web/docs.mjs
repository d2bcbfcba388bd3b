// Turns the README and docs/ into pages of the site.
import fs from "node:fs";
import path from "node:path";
import { Marked, Renderer } from "marked";

/** As GitHub makes it, since the links are written for that. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w\- ]/g, "")
    .replaceAll(" ", "-");

/** From a link in either folder to one among the pages. Null for a file that the site lacks. */
function located(href) {
  const name = href.replace(/^docs\//, "").replace(/^\.\.\/README\.md/, "index.md");
  if (/^(https?:|#|images\/)/.test(name)) return name;
  return /^[a-z_]+\.md/.test(name) ? name.replace(".md", ".html") : null;
}

const markdown = new Marked({
  renderer: {
    heading({ tokens, depth, text }) {
      return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    link(token) {
      const href = located(token.href);
      return href ? Renderer.prototype.link.call(this, { ...token, href }) : this.parser.parseInline(token.tokens);
    },
    image(token) {
      return Renderer.prototype.image.call(this, { ...token, href: located(token.href) });
    },
  },
  // What may scroll must take the focus.
  hooks: { postprocess: (html) => html.replace(/<(table|pre)>/g, '<$1 tabindex="0">') },
});

export function writeDocs(project, folder) {
  const frame = fs.readFileSync(path.join(folder, "index.html"), "utf8");
  fs.cpSync(path.join(project, "docs/images"), path.join(folder, "images"), { recursive: true });
  const pages = fs.readdirSync(path.join(project, "docs")).filter((name) => name.endsWith(".md"));
  for (const source of ["README.md", ...pages.map((name) => `docs/${name}`)]) {
    const text = fs.readFileSync(path.join(project, source), "utf8");
    const parts = { title: /^# (.*)/.exec(text)[1], content: markdown.parse(text) };
    const page = frame.replace(/<!-- (title|content) -->/g, (_, part) => parts[part]);
    fs.writeFileSync(path.join(folder, source === "README.md" ? "index.html" : located(source)), page);
  }
}
