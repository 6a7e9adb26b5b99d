import { parse } from "yaml";

document.currentScript.data = { parse };
