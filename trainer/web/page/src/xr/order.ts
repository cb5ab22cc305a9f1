/** What is drawn over what. The stadium's own things are at 0 and 1, and all that is opaque comes first. */
export const ORDER = {
  floor: -6,
  rim: -5,
  turf: -4,
  marks: -3,
  pointing: -2,
  under_ball: -1,
  window: 2, // over shadows and marks on the grass, which would hide the bars
  chevron: 3,
  sheets: 10,
  modelBall: 100,
  notice: 101,
};
