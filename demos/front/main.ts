import { byId, copyOnClick, messageOf, show } from "../dom.ts";
import { play } from "../stage/play.ts";
import { hero } from "./hero.ts";

// A link to a scene may name the site's root.
if (new URLSearchParams(location.search).has("scene")) location.replace(`./testbed.html${location.search}`);
else play(hero, byId("hero")).catch((error: unknown) => show("hero", messageOf(error)));

const install = `npm install --allow-remote=root ${new URL("scree2d.tgz", location.href).href}`;
show("install", install);
copyOnClick(byId("copy"), () => install);
