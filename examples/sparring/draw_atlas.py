#!/usr/bin/env python3
"""Draws atlas.png beside this file: a jointed robot in each of its poses, a spark and the stage."""

import math
import random
import struct
import zlib
from pathlib import Path
from typing import NamedTuple

Color = tuple[int, int, int]
Tones = tuple[Color, Color, Color]  # shade, body, light

CELL = 80
FLOOR = 76  # the row of a cell that the feet stand on
STAGE_WIDTH, STAGE_HEIGHT = 240, 135

# The game swaps red and blue for the second fighter, so the steel is nearly grey.
ARMOUR: Tones = ((150, 52, 36), (232, 106, 44), (255, 178, 96))
STEEL: Tones = ((70, 70, 78), (132, 134, 142), (204, 206, 210))
PLATE: Tones = ((160, 150, 150), (226, 220, 216), (255, 255, 255))
VISOR: Tones = ((90, 240, 150), (150, 255, 190), (225, 255, 235))
OUTLINE: Color = (20, 14, 24)


class Pose(NamedTuple):
    """Points are x + yj from between the feet, with y up and the robot facing right."""

    hip: complex
    neck: complex
    lead_hand: complex
    rear_hand: complex
    lead_foot: complex = 11 + 2j
    rear_foot: complex = -12 + 2j


def guard(sink: float, lead_foot: complex = 11 + 2j, rear_foot: complex = -12 + 2j) -> Pose:
    down = sink * 1j
    return Pose(-1 + 26j - down, 2 + 43j - down, 17 + 40j - down, 9 + 35j - down, lead_foot, rear_foot)


ROWS: list[list[Pose]] = [
    [guard(0), guard(1), guard(2)],
    [guard(1, 14 + 2j, -13 + 2j), guard(0, 7 + 2j, -6 + 6j), guard(0, 3 + 2j, -4 + 2j), guard(0, 10 + 6j, -9 + 2j)],
    [
        Pose(25j, 3 + 42j, 15 + 38j, 9 + 35j),
        Pose(3 + 25j, 8 + 41j, 30 + 39j, 13 + 34j, 14 + 2j),
        Pose(1 + 25j, 5 + 42j, 21 + 39j, 11 + 35j, 13 + 2j),
    ],
    [
        Pose(-2 + 24j, -2 + 41j, 14 + 40j, -6 + 32j),
        Pose(6 + 23j, 14 + 38j, 19 + 30j, 34 + 36j, 16 + 2j, -14 + 2j),
        Pose(3 + 24j, 8 + 41j, 19 + 35j, 22 + 38j, 15 + 2j, -13 + 2j),
    ],
    [
        Pose(27j, 44j, 13 + 42j, 6 + 36j, 4 + 2j, -8 + 8j),
        Pose(1 + 28j, -4 + 44j, 9 + 44j, -8 + 33j, 1 + 2j, 11 + 21j),
        Pose(5 + 28j, -6 + 41j, 6 + 46j, -18 + 29j, -1 + 2j, 31 + 40j),
        Pose(1 + 27j, -2 + 44j, 11 + 42j, -4 + 33j, 2j, 12 + 14j),
    ],
    [
        Pose(2 + 21j, 9 + 36j, 25 + 33j, 22 + 27j, 14 + 2j),
        Pose(26j, -2 + 43j, 10 + 59j, -9 + 58j),
        Pose(-1 + 23j, -5 + 40j, 8 + 50j, -20 + 48j),
    ],
    [
        Pose(-3 + 25j, -11 + 40j, 7 + 35j, -4 + 26j, 11 + 5j),
        Pose(-4 + 24j, -7 + 41j, 7 + 31j, -1 + 27j),
        Pose(25j, -1 + 42j, 16 + 49j, 13 + 33j, 11 + 7j, -7 + 3j),
    ],
    [
        Pose(5j, -17 + 6j, 7 + 9j, 7 + 3j, 22 + 2j, 26 + 2j),
        Pose(-3 + 7j, -7 + 23j, 9 + 18j, -14 + 4j, 14 + 2j, 19 + 2j),
        Pose(-4 + 16j, 3 + 31j, 16 + 25j, 8 + 16j, 10 + 2j, -12 + 2j),
    ],
]


def mix(a: Color, b: Color, share: float) -> Color:
    red, green, blue = (round(p + (q - p) * share) for p, q in zip(a, b))
    return red, green, blue


def joint(root: complex, tip: complex, length: float, bend: int) -> complex:
    """The elbow or knee of a limb with two bones of one length."""
    half = (tip - root) / 2
    return root + half + half / abs(half) * 1j * bend * math.sqrt(max(0, length**2 - abs(half) ** 2))


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.rows = [bytearray(width * 4) for _ in range(height)]
        self.origin = 0j

    def put(self, x: int, y: int, color: Color) -> None:
        if 0 <= x < self.width:
            self.rows[y][x * 4 : x * 4 + 4] = bytes((*color, 255))

    def fill(self, x: int, y: int, width: int, height: int, color: Color) -> None:
        for row in range(y, y + height):
            for column in range(x, x + width):
                self.put(column, row, color)

    def capsule(self, a: complex, b: complex, radii: tuple[float, float], tones: Tones, dim: float = 0) -> None:
        """An outlined, tapered limb, lit from above and ahead."""
        a, b = self.origin + a.conjugate(), self.origin + b.conjugate()
        margin = max(radii) + 2
        for y in range(int(min(a.imag, b.imag) - margin), int(max(a.imag, b.imag) + margin)):
            for x in range(int(min(a.real, b.real) - margin), int(max(a.real, b.real) + margin)):
                point = complex(x + 0.5, y + 0.5)
                along = 0 if a == b else min(1, max(0, ((point - a) / (b - a)).real))
                radius = radii[0] + (radii[1] - radii[0]) * along
                away = point - a - (b - a) * along
                light = (0.55 * away.real - 0.83 * away.imag) / radius
                if abs(away) <= radius:
                    self.put(x, y, mix(tones[(light > -0.3) + (light > 0.45)], OUTLINE, dim))
                elif abs(away) <= radius + 1:
                    self.put(x, y, OUTLINE)

    def png(self) -> bytes:
        def chunk(body: bytes) -> bytes:
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        header = b"IHDR" + struct.pack(">IIBBBBB", self.width, len(self.rows), 8, 6, 0, 0, 0)
        pixels = b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in self.rows), 9)
        return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND")


def draw_leg(canvas: Canvas, hip: complex, foot: complex, dim: float) -> None:
    knee = joint(hip, foot, 14, 1)
    toe = 5 if foot.imag < 8 else (foot - knee) / abs(foot - knee) * (2 + 4j)
    canvas.capsule(hip, knee, (3.6, 2.6), STEEL, dim)
    canvas.capsule(knee, foot + (knee - foot) * 0.15, (3.8, 2.8), ARMOUR, dim)
    canvas.capsule(foot - toe * 0.2, foot + toe, (2.4, 1.8), PLATE, dim)


def draw_arm(canvas: Canvas, shoulder: complex, hand: complex, dim: float) -> None:
    elbow = joint(shoulder, hand, 10.5, -1)
    canvas.capsule(shoulder, elbow, (2.6, 2.2), STEEL, dim)
    canvas.capsule(elbow, hand, (2.4, 3.2), ARMOUR, dim)
    canvas.capsule(hand, hand, (3.6, 3.6), PLATE, dim)
    canvas.capsule(shoulder, shoulder + (elbow - shoulder) * 0.2, (4, 3.4), PLATE, dim)


def draw_robot(canvas: Canvas, pose: Pose) -> None:
    up = (pose.neck - pose.hip) / abs(pose.neck - pose.hip)
    ahead = up * -1j
    head = pose.neck + up * 6.5 + ahead
    draw_arm(canvas, pose.neck - up * 3 + ahead * 2, pose.lead_hand, 0.25)
    draw_leg(canvas, pose.hip + ahead, pose.lead_foot, 0.25)
    canvas.capsule(pose.hip, pose.neck + up * 2, (4, 2.5), STEEL)
    canvas.capsule(pose.hip + up * 8, pose.neck - up * 5, (5, 7.2), ARMOUR)
    draw_leg(canvas, pose.hip - ahead, pose.rear_foot, 0)
    canvas.capsule(pose.hip - ahead * 2 + up, pose.hip + ahead * 2 + up, (2.8, 2.8), ARMOUR)
    canvas.capsule(head + up * 2, head + up * 7 - ahead * 7, (2.4, 0.7), PLATE)
    canvas.capsule(head + up * 0.5, head - up + ahead, (5.2, 4.6), ARMOUR)
    canvas.capsule(head + ahead * 1.5, head + ahead * 5, (1.3, 1.3), VISOR)
    draw_arm(canvas, pose.neck - up * 4 - ahead * 2, pose.rear_hand, 0)


def draw_spark(canvas: Canvas, centre: complex, inner: float, outer: float) -> None:
    for y in range(-CELL // 4, CELL // 4):
        for x in range(-CELL // 4, CELL // 4):
            distance, angle = abs(complex(x, y)), math.atan2(y, x)
            reach = outer * (0.45 + 0.55 * abs(math.cos(angle * 3.5 + 0.4)) ** 5)
            if inner <= distance <= reach:
                color = (255, 255, 240) if distance < reach * 0.65 else (255, 214, 80)
                canvas.put(int(centre.real) + x, int(centre.imag) + y, color)


def draw_stage(canvas: Canvas, top: int) -> None:
    """A rooftop at dusk."""
    horizon = 104
    chance = random.Random(7)
    sky: list[Color] = [(22, 20, 54), (50, 34, 88), (108, 52, 112), (186, 86, 112), (240, 150, 112)]
    for y in range(horizon):
        for x in range(STAGE_WIDTH):
            band = min(15, int(y / 5.6 + (x + y) % 2 * 0.3)) / 4
            color = mix(sky[int(band)], sky[int(band) + 1], band % 1)
            in_sun = abs(complex(x - 62, y - 54)) < 21 and (y < 52 or y % 5 > 1)
            canvas.put(x, top + y, mix((255, 236, 170), (255, 150, 120), (y - 33) / 42) if in_sun else color)
    for _ in range(24):
        canvas.put(chance.randrange(STAGE_WIDTH), top + chance.randrange(32), (170, 160, 210))
    for wall, window, tallest in (((92, 50, 104), (128, 72, 118), 40), ((46, 32, 72), (150, 112, 104), 26)):
        x = -4
        while x < STAGE_WIDTH:
            width, height = chance.randrange(14, 30), chance.randrange(tallest // 2, tallest)
            canvas.fill(x, top + horizon - height, width, height, wall)
            for row in range(top + horizon - height + 3, top + horizon - 2, 5):
                for column in range(x + 2, x + width - 2, 4):
                    if chance.random() < 0.3:
                        canvas.fill(column, row, 2, 2, window)
            x += width + chance.randrange(3)
    for y in range(horizon, STAGE_HEIGHT):
        depth = (y - horizon) / (STAGE_HEIGHT - horizon)
        for x in range(STAGE_WIDTH):
            is_seam = (x - STAGE_WIDTH / 2 + 13) % (26 + depth * 26) < 1 or y - horizon in (7, 14, 24)
            color = mix((96, 74, 104), (48, 42, 68), depth)
            canvas.put(x, top + y, mix(color, OUTLINE, 0.3 if is_seam else 0))
    canvas.fill(0, top + horizon - 3, STAGE_WIDTH, 5, (30, 24, 48))
    canvas.fill(0, top + horizon - 4, STAGE_WIDTH, 1, (168, 108, 122))


def main() -> None:
    spark_row = len(ROWS)
    canvas = Canvas(4 * CELL, (spark_row + 1) * CELL + STAGE_HEIGHT)
    for row, poses in enumerate(ROWS):
        for column, pose in enumerate(poses):
            canvas.origin = complex((column + 0.5) * CELL, row * CELL + FLOOR)
            draw_robot(canvas, pose)
    for column, (inner, outer) in enumerate([(0, 12), (4, 17), (11, 19)]):
        draw_spark(canvas, complex(column + 0.5, spark_row + 0.5) * CELL, inner, outer)
    draw_stage(canvas, (spark_row + 1) * CELL)
    Path(__file__).with_name("atlas.png").write_bytes(canvas.png())


if __name__ == "__main__":
    main()
