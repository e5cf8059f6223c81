/** Augment it with the members `body`, `fixture` and `joint` to give their `userData` a type. */
// oxlint-disable-next-line typescript/no-empty-object-type -- Programs add its members.
export interface UserData {}

export type UserDataOf<Kind extends string> = Kind extends keyof UserData ? UserData[Kind] : unknown;
