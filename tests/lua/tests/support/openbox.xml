<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><keepBorder>no</keepBorder><animateIconify>no</animateIconify></theme>
  <keyboard><keybind key="C-A-q"><action name="Close"/></keybind></keyboard>
  <mouse><context name="Root"/></mouse>
  <applications><application class="*"><decor>no</decor></application></applications>
</openbox_config>
