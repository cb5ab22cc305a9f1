"""The images that the runtime shows to each eye."""

from collections.abc import Iterator
from contextlib import contextmanager

import moderngl
import xr

from devices.headset import poses
from devices.headset.child.runtime import Runtime
from devices.headset.child.tracking import STEREO, Views
from devices.headset.graphics import Graphics
from devices.headset.renderer import SRGB8_ALPHA8, Eye, Renderer


class Swapchain:
    def __init__(self, graphics: Graphics, session: xr.Session, width: int, height: int) -> None:
        usage = xr.SwapchainUsageFlags
        info = xr.SwapchainCreateInfo(
            usage_flags=usage.COLOR_ATTACHMENT_BIT | usage.TRANSFER_DST_BIT | usage.SAMPLED_BIT,
            format=SRGB8_ALPHA8,
            sample_count=1,
            width=width,
            height=height,
            face_count=1,
            array_size=1,
            mip_count=1,
        )
        self._reclaim = graphics.reclaim
        self._reclaim()
        self._handle = xr.create_swapchain(session, info)
        images = xr.enumerate_swapchain_images(self._handle, xr.SwapchainImageOpenGLKHR)
        self._reclaim()
        gl = graphics.gl
        self._targets = [
            gl.framebuffer(gl.external_texture(image.image, (width, height), 4, 0, "f1")) for image in images
        ]
        self.whole_image = xr.SwapchainSubImage(
            self._handle, xr.Rect2Di(xr.Offset2Di(0, 0), xr.Extent2Di(width, height))
        )

    @contextmanager
    def next_target(self) -> Iterator[moderngl.Framebuffer]:
        self._reclaim()
        index = xr.acquire_swapchain_image(self._handle)
        xr.wait_swapchain_image(self._handle, xr.SwapchainImageWaitInfo(xr.INFINITE_DURATION))
        self._reclaim()
        yield self._targets[index]
        self._reclaim()
        xr.release_swapchain_image(self._handle)


class Display:
    def __init__(self, graphics: Graphics, runtime: Runtime, session: xr.Session) -> None:
        self._swapchains = [
            Swapchain(
                graphics, session, view.recommended_image_rect_width, view.recommended_image_rect_height
            )
            for view in xr.enumerate_view_configuration_views(runtime.instance, runtime.system, STEREO)
        ]

    def paint(self, renderer: Renderer, views: Views, room: xr.Space) -> xr.CompositionLayerProjection:
        painted = []
        for swapchain, eye, view in zip(self._swapchains, views.eyes, views.views, strict=True):
            fov = view.fov
            lens = poses.projection(fov.angle_left, fov.angle_right, fov.angle_down, fov.angle_up)
            rider_to_clip = lens @ poses.inverse(eye)
            with swapchain.next_target() as target:
                renderer.draw(Eye(rider_to_clip, rider_to_clip @ views.head, target))
            painted.append(xr.CompositionLayerProjectionView(view.pose, fov, swapchain.whole_image))
        return xr.CompositionLayerProjection(space=room, views=painted)
