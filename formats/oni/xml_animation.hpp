#pragma once

#include "formats/oni/instances.hpp"
#include "formats/oni/xml_element.hpp"

#include <functional>

namespace animc::oni {

Animation read_animation(std::string name, const Element& element,
                         const std::function<Link(const Element&)>& read_link);

} // namespace animc::oni
