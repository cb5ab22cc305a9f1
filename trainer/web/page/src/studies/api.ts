import type { Studies, Study } from "../../messages.generated";
import { json } from "../requests";

export const listStudies = async () => (await json<Studies>("GET", "studies")).entries;
export const getStudy = (id: string, example: number) => json<Study>("GET", `studies/${id}/${example}`);

export const LEVELS = {
  recreational: "Sunday player",
  amateur: "Amateur",
  "semi-pro": "Semi-professional",
  pro: "Professional",
};
