// Usage: node validate.js PROJECT.yyp...
// Reads each project with @bscotch's libraries, and prints, as JSON, what they make of the assets
// that its pygml.record lists. The parser may write to a project, so give it a copy.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Project } from '@bscotch/gml-parser';
import { Yy } from '@bscotch/yy';

// Left alone, the parser looks online for the newest description of the engine.
const parserFile = import.meta.resolve('@bscotch/gml-parser');
const { Native } = await import(new URL('./project.native.js', parserFile));
Native.listSpecFiles = async () => [Native.fallbackGmlSpecPath];
Native.findHelpLinksFile = async () => undefined;
globalThis.fetch = () => Promise.reject(new Error('the tests use no network'));

async function validate(file) {
  const read = (path) => readFileSync(join(dirname(file), path), 'utf8');
  const ours = [...read('pygml.record').matchAll(/^(script|object) (\w+)/gm)];
  Yy.parse(readFileSync(file, 'utf8'), 'project');
  for (const [, kind, name] of ours) Yy.parse(read(`${kind}s/${name}/${name}.yy`), `${kind}s`);

  const project = await Project.initialize(file);
  const report = {};
  for (const [, , name] of ours) {
    const asset = project.getAssetByName(name);
    report[name] = {
      parent: asset.parent?.name ?? null,
      files: asset.gmlFilesArray.map((code) => code.path.basename).sort(),
      problems: asset.gmlFilesArray.flatMap((code) =>
        Object.entries(code.getDiagnostics()).flatMap(([kind, list]) =>
          (kind === 'UNUSED' ? [] : list).map((item) => `${kind}: ${item.message}`),
        ),
      ),
    };
  }
  return report;
}

const reports = [];
for (const file of process.argv.slice(2)) reports.push(await validate(file));
console.log(JSON.stringify(reports));
