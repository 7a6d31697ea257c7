// From a path as a program spells it, such as `/v1/tables/${id}/start`, to its route in api.d.ts.

import type { Routes } from "./api.js";

export type Method = keyof Routes;

type WithoutQuery<Path> = Path extends `${infer Before}?${string}` ? Before : Path;
type Segments<Path> = Path extends `${infer First}/${infer Rest}` ? [First, ...Segments<Rest>] : [Path];
type Blanks<Parts> = { [At in keyof Parts]: Parts[At] extends `{${string}}` ? string : Parts[At] };

type Route<M extends Method, Path> = Path extends string
  ? {
      [Pattern in keyof Routes[M]]: Segments<WithoutQuery<Path>> extends Blanks<Segments<Pattern>>
        ? Routes[M][Pattern]
        : never;
    }[keyof Routes[M]]
  : never;

/** Any string, for `Body` to judge. The listed paths are there for the editor to offer. */
export type PathOf<M extends Method> = (keyof Routes[M] & string) | (string & {});

/** The arguments after the path. A path that names no route asks for one that cannot be given. */
export type Body<M extends Method, Path> = [Route<M, Path>] extends [never]
  ? [thereIsNoSuchRoute: never]
  : Route<M, Path> extends { body: infer Given extends unknown[] }
    ? Given
    : never;

export type Answer<M extends Method, Path> = Route<M, Path> extends { answer: infer Found } ? Found : never;

/** What a list's pages hold. */
export type Item<Path> = Answer<"GET", Path> extends { items: (infer One)[] } ? One : never;

/** No arguments, if the path is a route that answers in pages. */
export type Paged<Path, Rest extends unknown[] = []> = "cursor" extends keyof Answer<"GET", Path>
  ? [Answer<"GET", Path>] extends [never]
    ? [thereIsNoSuchRoute: never]
    : Rest
  : [thisRouteHasNoPages: never];
