// The wire types that the pages' TypeScript uses.

import openapiTypes, { astToString } from "openapi-typescript";
import { expect, test } from "../support/index.ts";

const HEADER = "// Made from /api/openapi.json by tests/browser/api-types.spec.ts.\n\n";
/** Those that a page uses. Whatever they refer to comes with them. */
const ROOTS = ["Board", "CommunityInfo", "Feuds", "MeAnswer", "PostAnswer", "Reports"];

test("wire.ts is what the server's description gives", async ({ request, server }) => {
  const { openapi, info, components } = await (await request.get(`${server.url}/api/openapi.json`)).json();
  const names = new Set(ROOTS);
  for (const name of names) {
    for (const [, used] of JSON.stringify(components.schemas[name]).matchAll(/schemas\/(\w+)/g)) names.add(String(used));
  }
  const schemas = Object.fromEntries([...names].sort().map((name) => [name, components.schemas[name]]));
  const types = await openapiTypes({ openapi, info, components: { schemas } }, { rootTypes: true, rootTypesNoSchemaPrefix: true });
  expect(HEADER + astToString(types)).toMatchSnapshot("wire.ts");
});
